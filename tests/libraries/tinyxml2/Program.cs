// Parses a catalogue, walks it, edits it and prints it.

using Tinyxml2;

const string Catalogue =
    "<shop><book id='1' price='9.5'>Dune</book><book id='2' price='n/a'>Émile</book>"
    + "<!--end--></shop>";

using var document = new XmlDocument();
Console.WriteLine($"parse {document.Parse(Catalogue):D}");
XmlElement shop = document.RootElement()!;
XmlElement? book = shop.FirstChildElement("book");
while (book is not null) {
    double price = -1;
    XmlError status = book.QueryDoubleAttribute("price", ref price);
    Console.WriteLine(
        $"book {book.IntAttribute("id")} {book.GetText()} rc={status:D} price={price:F3}");
    book = book.NextSiblingElement("book");
}
Console.WriteLine($"missing is null {(shop.Attribute("owner") is null ? 1 : 0)}");

XmlElement added = document.NewElement("book")!;
added.SetAttribute("id", 3);
added.SetAttribute("used", true);
added.SetAttribute("isbn", 9780141439587);
added.SetAttribute("price", 0.1);
added.SetText("Emma & co");
shop.InsertEndChild(added);
Console.WriteLine($"same parent {(added.Parent() == shop ? 1 : 0)}");
shop.DeleteChild(shop.FirstChildElement("book")!);
using var printer = new XmlPrinter(compact: true);
document.Print(printer);
Console.WriteLine(printer.CStr());

using var bad = new XmlDocument();
bad.Parse("<a>\n<b></a>");
Console.WriteLine($"error {bad.ErrorName()} line {bad.ErrorLineNum()}");
