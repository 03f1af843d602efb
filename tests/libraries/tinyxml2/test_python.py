import gc

import pytest


def parsed(m, text):
    document = m.XMLDocument()
    assert document.parse(text) == m.XML_SUCCESS
    return document


def test_an_element_outlives_its_dropped_document(m):
    element = parsed(m, "<a><b name='x'/></a>").root_element().first_child_element()
    gc.collect()
    assert (element.attribute("name"), element.parent().value()) == ("x", "a")


def test_a_deleted_element_raises_though_its_memory_is_reused(m):
    document = parsed(m, "<a><b><c/></b><d/></a>")
    root = document.root_element()
    b = root.first_child_element()
    c, d = b.first_child_element(), b.next_sibling_element()
    root.delete_child(root.first_child())
    assert document.new_element("new").name() == "new"
    for deleted in b, c:
        with pytest.raises(ValueError, match="destroyed by tinyxml2::XMLNode::DeleteChild"):
            deleted.name()
    assert d.name() == "d"


def test_an_element_dies_with_the_parent_that_it_was_inserted_in(m):
    document = parsed(m, "<a><b/></a>")
    b, added = document.root_element().first_child(), document.new_element("c")
    b.insert_end_child(added)
    document.delete_node(b)
    with pytest.raises(ValueError, match="destroyed"):
        added.name()


def test_parsing_again_ends_the_old_elements(m):
    document = parsed(m, "<a/>")
    old = document.root_element()
    document.parse("<b/>")
    with pytest.raises(ValueError, match="invalidated"):
        old.name()


def test_only_the_named_attribute_dies(m):
    root = parsed(m, "<a x='1' y='2'/>").root_element()
    x, y = root.find_attribute("x"), root.find_attribute("y")
    root.delete_attribute("x")
    with pytest.raises(ValueError, match="invalidated"):
        x.value()
    assert y.value() == "2"


def test_a_clone_belongs_to_its_target(m):
    clone = parsed(m, "<a>text</a>").root_element().deep_clone(m.XMLDocument())
    gc.collect()
    assert clone.get_text() == "text"


def test_a_printer_keeps_the_names_of_open_elements(m):
    printer = m.XMLPrinter(None, True)
    printer.open_element("item" + str(1))
    printer.push_text("t" + str(2))
    printer.close_element(True)
    assert printer.c_str() == "<item1>t2</item1>"


def test_a_handle_keeps_its_document(m):
    handle = m.XMLHandle(parsed(m, "<a><b/></a>")).first_child().first_child()
    gc.collect()
    assert handle.to_element().name() == "b"


def test_handles_die_with_what_they_point_at(m):
    document = parsed(m, "<a><b/></a>")
    on_element = m.XMLHandle(document.root_element())
    found = m.XMLHandle(document).first_child().first_child()
    element = found.to_element()
    document.clear()
    for use in on_element.first_child, found.first_child, element.name:
        with pytest.raises(ValueError, match="invalidated by tinyxml2::XMLDocument::Clear"):
            use()


def test_a_visitor_overrides_some_overloads(m):
    class Outline(m.XMLVisitor):
        def visit_enter_const_xml_element_ref_const_xml_attribute_ptr(self, element, attribute):
            seen.append((element.name(), attribute and attribute.value()))
            return element.name() != "skipped"

        def visit_const_xml_text_ref(self, text):
            seen.append(text.value())
            return super().visit(text)

    seen = []
    assert parsed(m, "<a x='1'><!--c--><skipped>no</skipped><b>yes</b></a>").accept(Outline())
    assert seen == [("a", "1"), ("skipped", None), ("b", None), "yes"]


def test_a_visitors_exception_comes_out_and_its_arguments_expire(m):
    class Failing(m.XMLVisitor):
        def visit(self, node):
            raise LookupError(node)

    with pytest.raises(LookupError) as caught:
        parsed(m, "<a>text</a>").accept(Failing())
    with pytest.raises(ValueError, match="lent to a callback"):
        caught.value.args[0].value()


def test_a_printer_overrides_a_protected_method(m):
    class Wide(m.XMLPrinter):
        def print_space(self, depth):
            super().print_space(2 * depth)

    printer = Wide()
    parsed(m, "<a><b/></a>").print(printer)
    assert printer.c_str() == "<a>\n        <b/>\n</a>\n"
