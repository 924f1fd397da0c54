//! The source's imports run one way: no files import each other in a circle, and each module of the library
//! uses only those that `lib.rs` declares before it.
//!
//! A file imports another when it names something that the other defines, in a `use` or in any path. Re-exports
//! are followed to the definition, and are not imports themselves.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// The grammar is recursive (a filter holds an amount, which counts cards by a filter), and so is its wording.
/// Each of these counts as one file.
const RECURSIVE: [&str; 2] = ["card::text::grammar", "card::text::wording"];

/// Modules that must not use some of those declared before them.
const KEPT_APART: [(&str, &[&str]); 2] = [
    ("pursuit", &["card", "house", "catalog", "deck", "game", "notation", "judge", "simulate", "play"]),
    ("print", &["game", "notation", "judge", "simulate", "play", "pursuit"]),
];

/// The segments of a path. A module's path starts below the crate's root.
type Segments = Vec<String>;

/// Which modules each module imports, with one of the names that it takes from each.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// The names that one module defines, brings in and mentions.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    defined: BTreeSet<String>,
    used: BTreeMap<String, Vec<Segments>>,
    globs: Vec<Segments>,
    mentioned: BTreeSet<Segments>,
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree, is_reexport: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree, is_reexport));
            }
            UseTree::Glob(_) => {
                self.mentioned.insert(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        if !is_reexport {
            self.mentioned.insert(path.clone());
        }
        self.used.entry(name.unwrap_or_else(|| path[path.len() - 1].clone())).or_default().push(path);
    }

    /// Finds the paths in a macro's arguments, which `syn` does not parse.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.add_path(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.add_path(path);
    }

    /// A lone lower-case word is left out: it is most often a variable, and a function has its `use`.
    fn add_path(&mut self, path: Segments) {
        if path.len() > 1 || path.iter().any(|name| name.starts_with(char::is_uppercase)) {
            self.mentioned.insert(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A function that came in by a glob or a re-export has no plain `use` to count.
    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let syn::Expr::Path(callee) = &*call.func {
            self.mentioned.extend(callee.path.get_ident().map(|name| vec![name.to_string()]));
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
    }

    /// `pub(in crate::deck)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn defined_name(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

fn parse(file: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

/// What a path stands for.
enum Target {
    Module(Segments),
    /// Something that this module defines.
    Item(Segments),
}

/// Every module of one crate, by its path.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(root_file: &str) -> Crate {
        let file = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(root_file);
        let mut source = Crate::default();
        source.add(Vec::new(), &parse(&file), file.parent().unwrap());
        source
    }

    /// Adds the module at `path`, whose children's files are in `folder`.
    fn add(&mut self, path: Segments, items: &[Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            let Item::Mod(child) = item else {
                module.defined.extend(defined_name(item).map(ToString::to_string));
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let (child_path, folder) =
                ([&path[..], std::slice::from_ref(&name)].concat(), folder.join(&name));
            let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
            match &child.content {
                Some((_, items)) => self.add(child_path, items, &folder),
                None => self.add(child_path, &parse(&file.unwrap_or(folder.join("mod.rs"))), &folder),
            }
            module.children.push(name);
        }
        self.0.insert(path, module);
    }

    /// Follows `path` from the module `from`. `depth` ends the search among globs that lead to each other.
    fn resolve(&self, from: &[String], path: &[String], depth: u8) -> Option<Target> {
        let Some((first, rest)) = path.split_first() else { return Some(Target::Module(from.to_vec())) };
        let step = match first.as_str() {
            "crate" => Target::Module(Vec::new()),
            "self" => Target::Module(from.to_vec()),
            "super" => Target::Module(from.split_last()?.1.to_vec()),
            _ => self.look_up(from, first, !rest.is_empty(), depth.checked_sub(1)?)?,
        };
        match step {
            // Macros such as `rules!` define names that cannot be seen here.
            Target::Module(module) => self.resolve(&module, rest, depth).or(Some(Target::Item(module))),
            item @ Target::Item(_) => Some(item),
        }
    }

    /// Finds a name in a module. A child module and a function may share a name: `is_prefix` picks the module.
    fn look_up(&self, path: &[String], name: &String, is_prefix: bool, depth: u8) -> Option<Target> {
        let module = &self.0[path];
        let name_alone = std::slice::from_ref(name);
        let child = module.children.contains(name).then(|| Target::Module([path, name_alone].concat()));
        if is_prefix && child.is_some() {
            return child;
        }
        if module.defined.contains(name) {
            return Some(Target::Item(path.to_vec()));
        }
        if let Some(sources) = module.used.get(name) {
            return sources.iter().find_map(|source| self.resolve(path, source, depth));
        }
        child.or_else(|| {
            // A glob's own path is never found through a glob.
            let globs = module.globs.iter().filter(|glob| glob[0] != *name);
            let mut sources = globs.filter_map(|glob| self.resolve(path, glob, depth));
            sources.find_map(|source| match source {
                Target::Module(source) => self.look_up(&source, name, is_prefix, depth.checked_sub(1)?),
                Target::Item(_) => None,
            })
        })
    }

    fn imports(&self) -> Imports {
        let unit = |module: &[String]| {
            let name = module.join("::");
            RECURSIVE.iter().find(|unit| name.starts_with(**unit)).map_or(name.clone(), ToString::to_string)
        };
        let mut imports = Imports::new();
        for (from, module) in &self.0 {
            let imported = imports.entry(unit(from)).or_default();
            for path in &module.mentioned {
                if let Some(Target::Item(to)) = self.resolve(from, path, 8)
                    && unit(&to) != unit(from)
                {
                    imported.entry(unit(&to)).or_insert(path.join("::"));
                }
            }
        }
        imports
    }

    /// The imports that go against the order in which the root declares its modules, or against `KEPT_APART`.
    fn upward_imports(&self) -> Vec<String> {
        let order = &self.0[&Vec::new()].children;
        let floor = |module: &str| order.iter().position(|top| module.split("::").next() == Some(top));
        let mut upward = Vec::new();
        for (from, imported) in self.imports() {
            for (to, name) in imported {
                let (Some(user), Some(used)) = (floor(&from), floor(&to)) else { continue };
                let is_barred = |(top, barred): &(&str, &[&str])| {
                    *top == order[user] && barred.contains(&order[used].as_str())
                };
                if used > user || KEPT_APART.iter().any(is_barred) {
                    upward.push(format!("{from} takes {name} from {to}"));
                }
            }
        }
        upward
    }
}

/// The shortest circle of imports through `start`, as its modules in order, by breadth-first search.
fn circle_through<'a>(imports: &'a Imports, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([vec![start]]));
    while let Some(chain) = queue.pop_front() {
        for next in imports[chain[chain.len() - 1]].keys() {
            if next == start {
                return Some(chain);
            }
            if seen.insert(next) {
                queue.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    None
}

/// Describes a circle for each module that is in one.
fn circles(imports: &Imports) -> BTreeSet<String> {
    let describe = |circle: Vec<&str>| {
        let steps = circle.iter().zip(circle.iter().cycle().skip(1));
        let steps = steps.map(|(from, to)| format!("{from} takes {} from {to}", imports[*from][*to]));
        Vec::from_iter(steps.collect::<BTreeSet<_>>()).join("; ")
    };
    imports.keys().filter_map(|start| circle_through(imports, start)).map(describe).collect()
}

#[track_caller]
fn assert_no_circles(root_file: &str, least_modules: usize, least_imports: usize) {
    let imports = Crate::read(root_file).imports();
    let count: usize = imports.values().map(BTreeMap::len).sum();
    assert!(imports.len() >= least_modules, "only {} modules were read", imports.len());
    assert!(count >= least_imports, "only {count} imports were found");
    let circles = Vec::from_iter(circles(&imports));
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn no_files_of_the_library_import_each_other_in_a_circle() {
    assert_no_circles("cardlib/src/lib.rs", 300, 2000);
}

#[test]
fn no_files_of_the_program_import_each_other_in_a_circle() {
    assert_no_circles("cli/main.rs", 50, 150);
}

#[test]
fn each_module_of_the_library_uses_only_those_before_it() {
    let library = Crate::read("cardlib/src/lib.rs");
    let floors = ["report", "input", "card", "catalog", "deck", "game", "judge", "simulate", "print", "lint"];
    let declared = library.0[&Vec::new()].children.iter().filter(|name| floors.contains(&name.as_str()));
    assert_eq!(Vec::from_iter(declared), floors);
    let upward = library.upward_imports();
    assert!(upward.is_empty(), "{}", upward.join("\n"));
}

#[test]
fn an_import_is_found_however_it_is_written() {
    for import in [
        "use crate::high::Top;",
        "use super::high::{self, inner::Top as Other};",
        "use crate::high::*; fn f(_: Top) {}",
        "use crate::high; fn f() { high::Top::new(); }",
        "fn f() { assert!(matches!(1, super::high::Top::ONE)); }",
    ] {
        let text = format!(
            "mod low {{ pub struct Bottom; {import} }}
             mod high {{ pub use inner::Top; pub mod inner {{ pub struct Top(crate::low::Bottom); }} }}"
        );
        let mut source = Crate::default();
        source.add(Vec::new(), &syn::parse_file(&text).unwrap().items, Path::new(""));
        assert_eq!(circles(&source.imports()).len(), 1, "{import}");
        assert_eq!(source.upward_imports().len(), 1, "{import}");
    }
}
