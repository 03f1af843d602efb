//! Walks the library's declarations into the model. Types come first, since anything may use them.

use std::collections::{HashMap, HashSet};

use bindwright_model::{
    Api, ClassId, Decl, EnumId, Item, Kind, Language, Namespace, NamespaceId, Place, Scope, Skip,
    Unbound,
};
use clang_sys::*;

use crate::callbacks::Identity;
use crate::comments;
use crate::headers::OwnHeaders;
use crate::parse::Parsed;
use crate::sys::Cursor;

pub(crate) struct Reader<'u> {
    pub api: Api,
    pub parsed: &'u Parsed<'u>,
    pub own: OwnHeaders<'u>,
    /// These maps go by canonical cursor.
    pub classes: HashMap<Cursor<'u>, ClassId>,
    pub enums: HashMap<Cursor<'u>, EnumId>,
    namespaces: HashMap<Cursor<'u>, NamespaceId>,
    pub callables: HashMap<Identity<'u>, ClassId>,
    /// The using-declaration that is being read, which says who may use the members that it names.
    using: Option<Cursor<'u>>,
    /// The classes whose bodies are in the library's headers.
    pub definitions: Vec<(ClassId, Cursor<'u>)>,
    /// What has been read into each scope, since a header may declare it many times.
    seen: HashSet<(Scope, Cursor<'u>)>,
    /// Declarations other than types, which wait until all types are known.
    members: Vec<(Cursor<'u>, Scope)>,
}

impl<'u> Reader<'u> {
    pub fn new(parsed: &'u Parsed<'u>) -> Self {
        Self {
            api: Api::new(parsed.language),
            parsed,
            own: OwnHeaders::new(parsed),
            classes: HashMap::new(),
            enums: HashMap::new(),
            namespaces: HashMap::new(),
            callables: HashMap::new(),
            using: None,
            definitions: Vec::new(),
            seen: HashSet::new(),
            members: Vec::new(),
        }
    }

    pub fn walk(&mut self) {
        self.collect(self.parsed.unit.cursor());
        let members = std::mem::take(&mut self.members);
        self.unhide_types(&members);
        for (id, definition) in self.definitions.clone() {
            self.complete_class(id, definition);
        }
        for (cursor, scope) in members {
            self.member(cursor, scope);
        }
    }

    pub fn is_cpp(&self) -> bool {
        self.api.language == Language::Cpp
    }

    /// Reads the types among a cursor's children, and sets the rest aside.
    pub fn collect(&mut self, parent: Cursor<'u>) {
        for cursor in parent.children() {
            match cursor.kind() {
                CXCursor_LinkageSpec => self.collect(cursor),
                CXCursor_Namespace => self.namespace(cursor),
                _ if !self.own.contains(cursor) => {}
                CXCursor_FriendDecl => {
                    let friends = cursor.children().into_iter();
                    let defined = friends.filter(|friend| friend.definition() == Some(*friend));
                    defined.for_each(|friend| self.declaration(friend));
                }
                _ if cursor.is_public() || is_for_subclasses(cursor) => self.declaration(cursor),
                _ => {}
            }
        }
    }

    fn declaration(&mut self, cursor: Cursor<'u>) {
        let Some(scope) = self.scope_of(cursor) else { return };
        match cursor.kind() {
            _ if cursor.is_anonymous_member() => self.collect(cursor),
            _ if cursor.is_record() => self.record(cursor, scope),
            CXCursor_EnumDecl => self.enumeration(cursor, scope),
            CXCursor_FieldDecl => {
                if cursor.is_public() {
                    self.unnamed_record(cursor, scope);
                }
                self.members.push((cursor, scope));
            }
            _ => self.members.push((cursor, scope)),
        }
    }

    fn namespace(&mut self, cursor: Cursor<'u>) {
        // A header that is included inside a foreign namespace is as foreign as that is.
        if !self.own.contains(cursor) || cursor.name() == "std" {
            return;
        }
        if !is_transparent(cursor)
            && !self.namespaces.contains_key(&cursor.canonical())
            && let Some(scope) = self.scope_of(cursor)
        {
            let decl = self.decl(cursor, scope);
            self.namespaces
                .insert(cursor.canonical(), self.api.namespaces.alloc(Namespace { decl }));
        }
        self.collect(cursor);
    }

    /// The scope that a declaration belongs to, which need not be where it is written. A member of
    /// something private or of a template has none.
    pub fn scope_of(&self, cursor: Cursor<'u>) -> Option<Scope> {
        let parent = cursor.parent()?;
        match parent.kind() {
            CXCursor_TranslationUnit => Some(Scope::Root),
            _ if is_transparent(parent) => self.scope_of(parent),
            CXCursor_Namespace => {
                self.namespaces.get(&parent.canonical()).map(|id| Scope::Namespace(*id))
            }
            _ => self.classes.get(&parent.canonical()).map(|id| Scope::Class(*id)),
        }
    }

    /// Whether this is the first time that a declaration turns up in a scope.
    pub fn is_new(&mut self, cursor: Cursor<'u>, scope: Scope) -> bool {
        self.seen.insert((scope, cursor.canonical()))
    }

    pub fn member(&mut self, cursor: Cursor<'u>, scope: Scope) {
        let in_class = matches!(scope, Scope::Class(_));
        if !self.is_new(cursor, scope) {
            return;
        }
        match cursor.kind() {
            CXCursor_FunctionDecl
            | CXCursor_CXXMethod
            | CXCursor_Constructor
            | CXCursor_ConversionFunction => self.function(cursor, scope),
            CXCursor_FieldDecl | CXCursor_VarDecl => self.variable(cursor, scope),
            CXCursor_TypedefDecl | CXCursor_TypeAliasDecl => {
                self.alias(cursor, scope, cursor.aliased_type());
            }
            CXCursor_UsingDeclaration => {
                for used in cursor.used() {
                    if used.is_record() || used.kind() == CXCursor_EnumDecl {
                        self.alias(cursor, scope, used.ty());
                    } else if !used.is_copy_constructor() && !used.is_move_constructor() {
                        self.using = (used.kind() != CXCursor_Constructor).then_some(cursor);
                        if self.using.is_some() || used.is_public() || used.is_protected() {
                            self.member(used, scope);
                        }
                        self.using = None;
                    }
                }
            }
            CXCursor_ClassTemplate => self.unbound(cursor, scope, Kind::Class, "it is a template"),
            CXCursor_NamespaceAlias => {
                self.unbound(cursor, scope, Kind::Alias, "it is another name for a namespace");
            }
            CXCursor_TypeAliasTemplateDecl => {
                self.unbound(cursor, scope, Kind::Alias, "it is a template");
            }
            CXCursor_FunctionTemplate if !cursor.is_deleted() => {
                let kind = if in_class { Kind::Method } else { Kind::Function };
                self.unbound(cursor, scope, kind, "it is a template");
            }
            _ => {}
        }
    }

    pub fn place(&self, cursor: Cursor) -> Place {
        let nowhere = || Place { file: self.parsed.umbrella.as_path().into(), line: 1, column: 1 };
        cursor.place().unwrap_or_else(nowhere)
    }

    pub fn decl(&self, cursor: Cursor, scope: Scope) -> Decl {
        let mut decl = Decl::new(cursor.name(), scope, self.place(cursor));
        decl.doc = comments::doc(cursor);
        decl.is_protected = !self.using.map_or(cursor.is_public(), Cursor::is_public);
        if self.is_cpp() {
            let outer = self.api.owner(scope).map(|owner| self.api.decl(owner).spelling.as_str());
            let outer = outer.unwrap_or("");
            // A class that needs its tag has it only at the very front.
            let outer =
                outer.split_once(" ::").map_or(outer.to_owned(), |(_, rest)| format!("::{rest}"));
            decl.spelling = format!("{outer}::{}", decl.name);
        }
        decl
    }

    pub fn unbound(&mut self, cursor: Cursor, scope: Scope, kind: Kind, reason: &str) {
        let mut decl = self.decl(cursor, scope);
        decl.reject(Skip::new(reason));
        self.api.unbound.alloc(Unbound { decl, kind });
    }

    /// A function or variable hides a type of the same name, which then needs its tag.
    fn unhide_types(&mut self, members: &[(Cursor<'u>, Scope)]) {
        let hiders = members.iter().filter(|(cursor, _)| {
            matches!(
                cursor.kind(),
                CXCursor_FunctionDecl | CXCursor_VarDecl | CXCursor_FieldDecl | CXCursor_CXXMethod
            )
        });
        let hiders: HashSet<_> = hiders.map(|(cursor, scope)| (cursor.name(), *scope)).collect();
        let classes = self.classes.iter().map(|(cursor, id)| (*cursor, Item::Class(*id)));
        let enums = self.enums.iter().map(|(cursor, id)| (*cursor, Item::Enum(*id)));
        for (cursor, item) in classes.chain(enums) {
            let decl = self.api.decl_mut(item);
            if decl.spelling.starts_with("::") && hiders.contains(&(decl.name.clone(), decl.scope))
            {
                let tag = match cursor.kind() {
                    CXCursor_EnumDecl => "enum",
                    CXCursor_UnionDecl => "union",
                    CXCursor_ClassDecl => "class",
                    _ => "struct",
                };
                decl.spelling = format!("{tag} {}", decl.spelling);
            }
        }
    }
}

/// Whether a member that is not public is one that a host's subclass can use or override.
fn is_for_subclasses(cursor: Cursor) -> bool {
    match cursor.kind() {
        CXCursor_CXXMethod | CXCursor_ConversionFunction if cursor.is_virtual() => true,
        CXCursor_CXXMethod if cursor.name().starts_with("operator") => false,
        CXCursor_Constructor if cursor.is_copy_constructor() || cursor.is_move_constructor() => {
            false
        }
        CXCursor_CXXMethod
        | CXCursor_Constructor
        | CXCursor_FieldDecl
        | CXCursor_VarDecl
        | CXCursor_EnumDecl
        | CXCursor_UsingDeclaration => cursor.is_protected(),
        _ => false,
    }
}

/// Whether the members of this belong to the scope around it.
fn is_transparent(cursor: Cursor) -> bool {
    match cursor.kind() {
        CXCursor_LinkageSpec => true,
        CXCursor_Namespace => cursor.is_inline_namespace() || cursor.is_unnamed(),
        _ => cursor.is_anonymous_member(),
    }
}
