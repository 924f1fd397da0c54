//! The inputs in `findings/`, each named for its parser, once broke it.

mod parsers;

#[test]
fn what_the_fuzzer_found_stays_mended() {
    let findings: Vec<_> = crate::harness::repository("tests/fuzz/findings").read_dir().unwrap().collect();
    assert!(!findings.is_empty());
    for path in findings.into_iter().map(|finding| finding.unwrap().path()) {
        let (_, parser) = parsers::ALL.iter().find(|(name, _)| path.extension().unwrap() == *name).unwrap();
        parser(&std::fs::read(&path).unwrap());
    }
}
