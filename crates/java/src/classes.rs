//! The files of the module's own packages: one for each outermost type.

use std::collections::{BTreeSet, HashMap};

use bindwright_emit::{File, Names, Writer, put};
use bindwright_managed::{Named, Spell};
use bindwright_model::{ClassId, Item, Scope, StandardError, VariableId};
use itertools::Itertools;

use crate::members::{Member, Members};
use crate::names::RUNTIME;
use crate::signatures::Signatures;
use crate::types::{Spelling, Types};
use crate::{constants, enums, fields, text, variants};

/// A class file has 65,535 constants, and 64 KB of code to set its fields. A class with more
/// members than this inherits them from parts.
pub(crate) const MEMBERS_PER_PART: usize = 1500;

/// A type, which can stand in a file or in a class.
pub(crate) struct Declaration {
    pub name: String,
    pub text: String,
}

pub(crate) fn part_name(whole: &str, index: usize) -> String {
    format!("{whole}$${}", index + 1)
}

impl Declaration {
    /// Its file, in a package of the module.
    pub fn file(&self, module: &str, package: &[String]) -> File {
        let package = [module].into_iter().chain(package.iter().map(String::as_str)).collect_vec();
        let import = if package[1..] == [RUNTIME] {
            String::new()
        } else {
            format!("import {module}.{RUNTIME}.*;\n\n")
        };
        let text = format!("package {};\n\n{import}{}", package.join("."), self.text);
        File::new(format!("{}/{}.java", package.join("/"), self.name), text)
    }
}

/// What a class derives from, and the constructor that each of its parts passes on to that.
struct Base {
    extends: String,
    params: String,
    args: String,
}

struct Classes<'a> {
    types: &'a Types<'a>,
    signatures: Signatures<'a>,
    accessors: HashMap<VariableId, (String, String)>,
    /// With the constructors and the proxy.
    members: HashMap<Scope, (Vec<Member>, String)>,
}

/// The files, and the shapes of the calls that they make.
pub(crate) fn generate(types: &Types) -> (Vec<File>, BTreeSet<String>) {
    let surface = types.surface;
    let (mut signatures, mut shapes) = (Signatures::new(surface.managed), BTreeSet::new());
    let (mut accessors, mut heads, mut members) = (HashMap::new(), HashMap::new(), HashMap::new());
    let namespaces =
        surface.scopes.keys().copied().filter(|scope| !matches!(scope, Scope::Class(_)));
    let mut records = Names::reserving(surface.type_names());
    for scope in surface.managed.classes().map(Scope::Class).chain(namespaces.clone()) {
        let named = &surface.scopes[&scope];
        let spell = types.in_package(&named.path.namespaces);
        let constants =
            named.constants.iter().map(|constant| constants::declaration(spell, constant));
        let done = constants.map(|text| Member { text, ..Member::default() }).collect();
        let (signatures, shapes, accessors, heads, records) =
            (&mut signatures, &mut shapes, &mut accessors, &mut heads, &mut records);
        let mut of_scope =
            Members { spell, scope, named, signatures, shapes, accessors, heads, records, done };
        let mut constructors = Writer::new();
        of_scope.add_all();
        if let Scope::Class(class) = scope {
            of_scope.constructors(&mut constructors, class);
            of_scope.proxy(&mut constructors, class);
        }
        members.insert(scope, (of_scope.done, constructors.finish()));
    }
    let classes = Classes { types, signatures, accessors, members };
    let files = namespaces.flat_map(|scope| {
        let named = &surface.scopes[&scope];
        let all = classes.inner(named).into_iter().chain(classes.functions(scope, named));
        all.map(|declaration| declaration.file(&types.plan.name, &named.path.namespaces))
    });
    (files.collect(), shapes)
}

impl Classes<'_> {
    fn inner(&self, named: &Named) -> Vec<Declaration> {
        let spell = self.types.in_package(&named.path.namespaces);
        let declarations = named.types.iter().flat_map(|item| match *item {
            Item::Class(id) if self.types.surface.managed.is_callable(id) => {
                vec![self.interface(spell, id)]
            }
            Item::Class(id) => self.class(spell, id),
            Item::Enum(id) => enums::declarations(spell, id),
            Item::Variant(id) => vec![variants::declaration(spell, id)],
            _ => Vec::new(),
        });
        declarations.collect()
    }

    fn write_members(&self, w: &mut Writer, scope: Scope, members: &[Member]) {
        let measures = members.iter().flat_map(|member| &member.measures).unique();
        measures.for_each(|measure| fields::declare(w, *measure));
        for Member { text, sealed, .. } in members {
            let is_final =
                sealed.as_ref().is_some_and(|own| !self.signatures.is_overridden(scope, own));
            let head = ["\npublic ", "\nprotected "]
                .iter()
                .filter_map(|it| Some(text.find(it)? + it.len()))
                .min();
            let mut text = text.trim_end().to_owned();
            head.filter(|_| is_final).inspect(|head| text.insert_str(*head, "final "));
            w.blank();
            w.line(&text);
        }
    }

    /// Moves all but the last share of the members into parts, and gives that share.
    fn split(
        &self,
        spell: Spelling,
        scope: Scope,
        name: &str,
        base: &mut Base,
    ) -> (Vec<Declaration>, &[Member]) {
        let mut shares = self.members[&scope].0.chunks(MEMBERS_PER_PART).collect_vec();
        let last = shares.pop().unwrap_or_default();
        let parts = shares.into_iter().enumerate().map(|(index, share)| {
            let (mut w, part) = (Writer::new(), part_name(name, index));
            put!(w, "/** Some members of <code>{name}</code>. */\n{}", quiet(spell));
            w.block(
                &format!("public {}abstract class {part}{}", self.modifier(scope), base.extends),
                |w| {
                    w.block(&format!("{part}({})", base.params), |w| {
                        put!(w, "super({});", base.args)
                    });
                    self.write_members(w, scope, share);
                },
            );
            base.extends = format!(" extends {part}");
            Declaration { name: part, text: w.finish() }
        });
        (parts.collect(), last)
    }

    fn modifier(&self, scope: Scope) -> &'static str {
        if self.types.surface.scopes[&scope].path.types.len() > 1 { "static " } else { "" }
    }

    fn functions(&self, scope: Scope, named: &Named) -> Vec<Declaration> {
        let (spell, name) =
            (self.types.in_package(&named.path.namespaces), &named.extras["Functions"]);
        let mut base = Base { extends: String::new(), params: String::new(), args: String::new() };
        let (mut parts, last) = self.split(spell, scope, name, &mut base);
        let mut w = Writer::new();
        put!(
            w,
            "/** The functions, constants and variables that belong to no class. */\n{}",
            quiet(spell)
        );
        w.block(&format!("public final class {name}{}", base.extends), |w| {
            put!(w, "private {name}() {{}}");
            self.write_members(w, scope, last);
        });
        parts.push(Declaration { name: name.clone(), text: w.finish() });
        parts
    }

    fn base(&self, spell: Spelling, id: ClassId) -> Base {
        let (plan, managed) = (self.types.plan, self.types.surface.managed);
        let (root, params, args) = match plan.api.classes[id].exception {
            Some(_) => (
                String::new(),
                format!("{} message, BwHolder thrown", spell.lang("String")),
                "message, thrown",
            ),
            None if plan.layouts.is_value(id) => (
                "BwStruct".into(),
                "BwMemory owner, long offset, int size, int type".into(),
                "owner, offset, size, type",
            ),
            None => (spell.extra("NativeObject"), "Bw key, long handle".into(), "key, handle"),
        };
        let base = managed.base(id).map_or(root, |base| spell.class(base));
        Base { extends: format!(" extends {base}"), params, args: args.into() }
    }

    /// The type of a callback.
    fn interface(&self, spell: Spelling, id: ClassId) -> Declaration {
        let (api, scope, mut w) = (self.types.plan.api, Scope::Class(id), Writer::new());
        let (name, (members, proxy)) =
            (self.types.surface.class(id).path.name(), &self.members[&scope]);
        text::comment(&mut w, &api.classes[id].decl.doc, &api.qualified(Item::Class(id)));
        put!(w, "{}\n@{}", quiet(spell), spell.lang("FunctionalInterface"));
        w.block(&format!("public interface {name}"), |w| {
            self.write_members(w, scope, members);
            (!proxy.is_empty()).then(|| put!(w, "\n{}", proxy.trim_end()));
        });
        Declaration { name: name.into(), text: w.finish() }
    }

    fn class(&self, spell: Spelling, id: ClassId) -> Vec<Declaration> {
        let (plan, scope) = (self.types.plan, Scope::Class(id));
        let (named, class) = (&self.types.surface.scopes[&scope], &plan.api.classes[id]);
        let (name, is_value) = (named.path.name(), plan.layouts.is_value(id));
        let mut base = self.base(spell, id);
        let root_error = class.exception.filter(|_| self.types.surface.managed.base(id).is_none());
        let (mut parts, last) = match root_error {
            Some(kind) => {
                base.extends = format!(" extends {} implements BwThrown", standard(spell, kind));
                (Vec::new(), &self.members[&scope].0[..])
            }
            None => self.split(spell, scope, name, &mut base),
        };
        let mut w = Writer::new();
        text::comment(&mut w, &class.decl.doc, &plan.api.qualified(Item::Class(id)));
        let kind = match () {
            () if named.is_abstract() => "abstract ",
            () if is_value || class.traits.is_final => "final ",
            () => "",
        };
        let modifiers = format!("public {}{kind}", self.modifier(scope));
        if !is_value && class.exception.is_none() {
            put!(w, "@BwType({})", plan.class_number(id));
        }
        w.block(&format!("{}\n{modifiers}class {name}{}", quiet(spell), base.extends), |w| {
            match root_error {
                Some(_) => thrown(w, spell, name, &base),
                None if is_value => self.value(w, spell, id, name),
                None => {
                    w.line("/** @hidden */");
                    w.block(&format!("public {name}({})", base.params), |w| {
                        put!(w, "super({});", base.args)
                    });
                }
            }
            let inner = self.inner(named).into_iter().map(|inner| inner.text);
            for text in [self.members[&scope].1.clone()]
                .into_iter()
                .chain(inner)
                .filter(|text| !text.is_empty())
            {
                w.blank();
                w.line(text.trim_end());
            }
            w.blank();
            self.write_members(w, scope, last);
        });
        parts.push(Declaration { name: name.into(), text: w.finish() });
        parts
    }

    /// What every plain struct has. Two are equal if their fields are.
    fn value(&self, w: &mut Writer, spell: Spelling, id: ClassId, name: &str) {
        let plan = self.types.plan;
        let size = self.types.surface.managed.entries.size(id);
        put!(w, "private static final int SIZE$ = BwLibrary.measure({size});\n\n/** @hidden */");
        w.block(&format!("public {name}(BwMemory owner, long offset)"), |w| {
            put!(w, "super(owner, offset, SIZE$, {});", plan.class_number(id));
        });
        let fields = &plan.layouts.values[&id];
        let values = fields.iter().map(|field| format!("{}()", self.accessors[field].0)).join(", ");
        let names =
            fields.iter().map(|field| plan.api.variables[*field].decl.host_name()).join(" ");
        let (object, string) = (spell.lang("Object"), spell.lang("String"));
        w.blank();
        w.block(&format!("private {object}[] fields$()"), |w| {
            put!(w, "return new {object}[] {{{values}}};")
        });
        let equal = format!("other instanceof {name} it && Bw.areEqual(fields$(), it.fields$())");
        let text =
            (format!("{string} toString()"), format!("Bw.describe(\"{name} {names}\", fields$())"));
        let has_text = self.signatures.has(Scope::Class(id), &("toString".into(), Vec::new()));
        let methods = [
            (format!("boolean equals({object} other)"), equal),
            ("int hashCode()".into(), "Bw.hash(fields$())".into()),
        ];
        for (head, value) in methods.into_iter().chain((!has_text).then_some(text)) {
            put!(w, "\n@{}", spell.lang("Override"));
            w.block(&format!("public {head}"), |w| put!(w, "return {value};"));
        }
    }
}

/// The run-time's package is not exported, a constructor may call a setter, and an exception is
/// serialised without its object.
fn quiet(spell: Spelling) -> String {
    format!("@{}({{\"exports\", \"serial\", \"this-escape\"}})", spell.lang("SuppressWarnings"))
}

fn standard(spell: Spelling, kind: StandardError) -> String {
    match kind {
        StandardError::InvalidArgument => spell.lang("IllegalArgumentException"),
        StandardError::OutOfRange => spell.lang("IndexOutOfBoundsException"),
        StandardError::Overflow => spell.lang("ArithmeticException"),
        StandardError::OutOfMemory => spell.lang("OutOfMemoryError"),
        StandardError::Other | StandardError::Runtime | StandardError::Panic => {
            spell.extra("NativeException")
        }
    }
}

/// What the first of a family of exceptions has.
fn thrown(w: &mut Writer, spell: Spelling, name: &str, base: &Base) {
    w.line("private final transient BwHolder thrown$;\n\n/** @hidden */");
    w.block(&format!("public {name}({})", base.params), |w| {
        w.line("super(message);\nthrown$ = thrown;")
    });
    put!(w, "\n/** @hidden */\n@{}", spell.lang("Override"));
    w.block("public final BwHolder thrown$()", |w| w.line("return thrown$;"));
}
