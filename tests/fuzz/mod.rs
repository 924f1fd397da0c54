//! Replays `inputs/`: the fuzzer's starting points and what it has found, each named for its parser.

mod parsers;

#[test]
fn no_kept_input_breaks_its_parser() {
    let inputs: Vec<_> = crate::harness::repository("tests/fuzz/inputs").read_dir().unwrap().collect();
    assert!(!inputs.is_empty());
    for path in inputs.into_iter().map(|input| input.unwrap().path()) {
        let (_, parser) = parsers::ALL.iter().find(|(name, _)| path.extension().unwrap() == *name).unwrap();
        parser(&std::fs::read(&path).unwrap());
    }
}
