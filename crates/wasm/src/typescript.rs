//! Writes the types of the jobs' questions and answers, for `web/src/engine/generated.ts`.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::call::Job;
use crate::jobs::{Visitor, each_job};

struct Types {
    config: Config,
    declarations: BTreeMap<String, String>,
    jobs: String,
}

pub(crate) fn declarations() -> String {
    // A number that may pass 2^53 travels as text.
    let config = Config::new().with_large_int("number");
    let mut types = Types { config, declarations: BTreeMap::new(), jobs: String::new() };
    each_job(&mut types);
    let declarations = String::from_iter(types.declarations.into_values());
    format!("{declarations}export interface Jobs {{\n{}}}\n", types.jobs)
}

impl Visitor for Types {
    fn job<Q: TS + 'static, A: TS + 'static>(&mut self, name: &str, _: Job<Q, A>) {
        self.jobs += &format!("  {name:?}: {};\n", <(Q, A)>::name(&self.config));
        self.visit::<(Q, A)>();
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type with a name of its own has a path.
        if T::output_path().is_some() {
            self.declarations
                .insert(T::ident(&self.config), format!("export {}\n", T::decl(&self.config)));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}
