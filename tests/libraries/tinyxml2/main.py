"""Parses a catalogue, walks it, edits it and prints it."""

import tinyxml2 as xml

CATALOGUE = (
    "<shop><book id='1' price='9.5'>Dune</book><book id='2' price='n/a'>Émile</book>"
    "<!--end--></shop>"
)

document = xml.XMLDocument()
print("parse", int(document.parse(CATALOGUE)))
shop = document.root_element()
assert shop
book = shop.first_child_element("book")
while book:
    price = xml.Ref(-1.0)
    status = book.query_double_attribute("price", price)
    print(
        f"book {book.int_attribute('id')} {book.get_text()} rc={status:d} price={price.value:.3f}"
    )
    book = book.next_sibling_element("book")
print("missing is null", int(shop.attribute("owner") is None))

added = document.new_element("book")
assert added
added.set_attribute("id", 3)
added.set_attribute("used", True)
added.set_attribute("isbn", 9780141439587)
added.set_attribute("price", 0.1)
added.set_text("Emma & co")
shop.insert_end_child(added)
print("same parent", int(added.parent() == shop))
first = shop.first_child_element("book")
assert first
shop.delete_child(first)
printer = xml.XMLPrinter(None, True)
document.print(printer)
print(printer.c_str())

bad = xml.XMLDocument()
bad.parse("<a>\n<b></a>")
print("error", bad.error_name(), "line", bad.error_line_num())
