"""Mistakes in hints, and the hints that the report suggests."""

import pytest

HEADER = """\
namespace geo {
struct Node { virtual ~Node() {} };
class Tree {
    Node *root_ = nullptr;
public:
    Node *find(int key) { return root_; }
    Node *find(const char *name) { return root_; }
    Node *operator()(int key) { return root_; }
    Node *operator*() { return root_; }
    Node *create() { return new Node; }
    Node *create(int kind) { return new Node; }
    void set_root(Node *node) { root_ = node; }
    void remove(Node *node) {}
    void clear() {}
    void visit(void (**callback)(Node *)) {}
    void operator()(void (**callback)(Node *)) {}
};
}
"""
MISTAKES = {
    "no_match": '"geo::Tree::fnid" = { owned = ["return"] }',
    "unknown_hint": '"geo::Tree::find" = { onwed = ["return"] }',
    "no_parameter": '"geo::Tree::remove" = { destroys = ["nod"] }',
    "no_list": '"geo::Tree::find" = { owned = "return" }',
    "no_table": '"geo::Tree::find" = "skip"',
    "unquoted": "geo::Tree::find = { skip = true }",
    "twice": '"geo::Tree" = { skip = true }\n"geo::Tree" = { rename = "Bush" }',
}


def hint(project, lines):
    config = f'inputs = ["geo.hpp"]\n\n[hints]\n{lines}\n'
    project.write({"geo.hpp": HEADER, "bindwright.toml": config})


def test_each_mistake_is_shown_in_its_place(project, snapshot):
    def error(name):
        hint(project, MISTAKES[name])
        return f"# {name}\n{project.error('report')}"

    snapshot("hint_errors", "".join(map(error, MISTAKES)))


@pytest.mark.parametrize("section", ["skipped", "guesses"])
def test_suggested_hints_can_be_pasted_and_settle_their_rows(project, section):
    def suggested():
        return [row["hint"] for row in project.report()[section] if "hint" in row]

    hint(project, "")
    lines = suggested()
    assert lines
    hint(project, "\n".join(lines))
    assert not set(suggested()) & set(lines)
