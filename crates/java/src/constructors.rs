//! A class's constructors: the library's, one that sets its fields, and those that convert.

use std::collections::HashSet;

use bindwright_emit::{Writer, put};
use bindwright_model::ClassId;
use itertools::Itertools;

use crate::body::Ending;
use crate::members::{Members, erased, listed};

impl Members<'_, '_> {
    /// Each of a class's, which stand in its last part.
    pub fn constructors(&mut self, w: &mut Writer, class: ClassId) {
        let (name, types) = (self.named.path.name(), self.spell.types);
        let group = self.named.constructors.iter().collect_vec();
        let mut taken: HashSet<_> =
            group.iter().map(|method| erased(&self.params(method))).collect();
        for method in &group {
            let params = self.params(method);
            let (start, ending) = match types.plan.layouts.is_value(class) {
                true => ("BwStructs.BLANK", Ending::This),
                false => ("Bw.KEY", Ending::Handle),
            };
            w.blank();
            self.document(w, method);
            w.block(&format!("{} {name}({})", method.access(), listed(&params)), |w| {
                put!(w, "this({start}, 0);");
                self.body(w, method, name, ending);
            });
        }
        self.initializer(w, class, &mut taken);
        for method in &group {
            for (params, args) in self.conversions(method, &group) {
                if taken.insert(erased(&params)) {
                    w.blank();
                    self.document(w, method);
                    w.block(&format!("{} {name}({})", method.access(), listed(&params)), |w| {
                        put!(w, "this({args});")
                    });
                }
            }
        }
    }

    fn initializer(&self, w: &mut Writer, class: ClassId, taken: &mut HashSet<Vec<String>>) {
        let types = self.spell.types;
        let fields = types.surface.initializers(class);
        let params = fields
            .iter()
            .map(|(name, field)| (self.params(&field.setters[0]).remove(0).0, name.clone()));
        let params = params.collect_vec();
        if params.is_empty() || !taken.insert(erased(&params)) {
            return;
        }
        let sets_all = types.surface.managed.is_filled_by(class, fields.len());
        w.blank();
        w.line("/** One with these fields. */");
        w.block(&format!("public {}({})", self.named.path.name(), listed(&params)), |w| {
            w.line(if sets_all { "this(BwStructs.BLANK, 0);" } else { "this();" });
            fields.iter().for_each(|(name, field)| {
                put!(w, "{}({name});", self.accessors[&field.variable].1)
            });
        });
    }
}
