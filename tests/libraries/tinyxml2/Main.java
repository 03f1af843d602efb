import java.util.Locale;
import tinyxml2.*;

/** Parses a catalogue, walks it, edits it and prints it. */
public class Main {
    private static final String CATALOGUE = "<shop><book id='1' price='9.5'>Dune</book>"
        + "<book id='2' price='n/a'>Émile</book><!--end--></shop>";

    public static void main(String[] arguments) {
        try (var document = new XMLDocument(); var printer = new XMLPrinter(null, true)) {
            System.out.println("parse " + document.parse(CATALOGUE).value());
            XMLElement shop = document.rootElement();
            for (var book = shop.firstChildElement("book"); book != null;
                book = book.nextSiblingElement("book")) {
                var price = new Ref<>(-1.0);
                XMLError status = book.queryDoubleAttribute("price", price);
                System.out.printf(Locale.ROOT, "book %d %s rc=%d price=%.3f%n",
                    book.intAttribute("id"), book.getText(), status.value(), price.get());
            }
            System.out.println("missing is null " + (shop.attribute("owner") == null ? 1 : 0));

            XMLElement added = document.newElement("book");
            added.setAttribute("id", 3);
            added.setAttribute("used", true);
            added.setAttribute("isbn", 9780141439587L);
            added.setAttribute("price", 0.1);
            added.setText("Emma & co");
            shop.insertEndChild(added);
            System.out.println("same parent " + (added.parent().equals(shop) ? 1 : 0));
            shop.deleteChild(shop.firstChildElement("book"));
            document.print(printer);
            System.out.println(printer.cStr());
        }

        try (var bad = new XMLDocument()) {
            bad.parse("<a>\n<b></a>");
            System.out.println("error " + bad.errorName() + " line " + bad.errorLineNum());
        }
    }
}
