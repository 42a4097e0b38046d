//! Generates the page's types from the requests and replies here.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    Action, catalogue, coach, open, picture, puzzle, refusal, review, search, trace, view,
};

const FILE: &str = "src/web/page/core/requests.d.ts";
const HEADING: &str = "// Generated from src/web/requests by `cargo test --lib typescript`.\n";

/// What each request is answered with, by its name.
#[derive(TS)]
#[expect(dead_code, reason = "only its type is used")]
struct Answers {
    catalogue: catalogue::Catalogue,
    new: view::View,
    open: open::Opened,
    edit: view::View,
    puzzle: puzzle::Posed,
    attempt: puzzle::Judged,
    drill: view::View,
    r#move: search::Valued,
    analyse: search::Analysis,
    review: review::Assessed,
    judge: review::Assessed,
    advise: coach::Advice,
    explain: coach::Explanation,
    diagram: picture::Document,
    worksheet: picture::Document,
    trace: trace::Traced,
}

/// The declarations of some types and of all that they mention, by name.
struct Declarations(BTreeMap<String, String>, Config);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let Self(found, config) = self;
        // Only a type with a declaration of its own has a file to go to.
        if T::output_path().is_some() && !found.contains_key(&T::ident(config)) {
            let docs = T::docs().unwrap_or_default();
            let text = format!("\n{docs}export {}\n", T::decl(config));
            found.insert(T::ident(config), text);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations(BTreeMap::new(), config);
    declarations.visit::<Action>();
    declarations.visit::<Answers>();
    declarations.visit::<refusal::Refusal>();
    let text = HEADING.to_owned() + &String::from_iter(declarations.0.into_values());
    let text = text.replace(" \n", "\n");
    if fs::read_to_string(FILE).ok().as_ref() != Some(&text) {
        fs::write(FILE, text).unwrap();
        panic!("{FILE} was out of date, and has been written anew: commit it");
    }
}
