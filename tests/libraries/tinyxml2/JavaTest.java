package tests.tinyxml2;

import static tests.Check.*;

import java.util.ArrayList;
import java.util.List;
import tinyxml2.*;

public class JavaTest {
    private static XMLDocument parsed(String text) {
        var document = new XMLDocument();
        equal(document.parse(text), XMLError.XML_SUCCESS);
        return document;
    }

    public void anElementOutlivesItsDroppedDocument() {
        var element = parsed("<a><b name='x'/></a>").rootElement().firstChildElement();
        collect();
        equal(element.attribute("name"), "x");
        equal(element.parent().value(), "a");
    }

    public void aDeletedElementThrowsThoughItsMemoryIsReused() {
        try (var document = parsed("<a><b><c/></b><d/></a>")) {
            XMLElement root = document.rootElement(), b = root.firstChildElement();
            XMLElement c = b.firstChildElement(), d = b.nextSiblingElement();
            root.deleteChild(root.firstChild());
            equal(document.newElement("new").name(), "new");
            for (var deleted : List.of(b, c)) {
                raises(IllegalStateException.class, "destroyed by tinyxml2::XMLNode::DeleteChild",
                    deleted::name);
            }
            equal(d.name(), "d");
        }
    }

    public void anElementDiesWithTheParentThatItWasInsertedIn() {
        try (var document = parsed("<a><b/></a>")) {
            var b = document.rootElement().firstChild();
            var added = document.newElement("c");
            b.insertEndChild(added);
            document.deleteNode(b);
            raises(IllegalStateException.class, "destroyed", added::name);
        }
    }

    public void parsingAgainEndsTheOldElements() {
        try (var document = parsed("<a/>")) {
            var old = document.rootElement();
            document.parse("<b/>");
            raises(IllegalStateException.class, "invalidated", old::name);
        }
    }

    public void onlyTheNamedAttributeDies() {
        var root = parsed("<a x='1' y='2'/>").rootElement();
        XMLAttribute x = root.findAttribute("x"), y = root.findAttribute("y");
        root.deleteAttribute("x");
        raises(IllegalStateException.class, "invalidated", x::value);
        equal(y.value(), "2");
    }

    public void aCloneBelongsToItsTarget() {
        var clone = (XMLElement) parsed("<a>text</a>").rootElement().deepClone(new XMLDocument());
        collect();
        equal(clone.getText(), "text");
    }

    public void aPrinterKeepsTheNamesOfOpenElements() {
        try (var printer = new XMLPrinter(null, true)) {
            printer.openElement("item1");
            printer.pushText("t2");
            printer.closeElement(true);
            equal(printer.cStr(), "<item1>t2</item1>");
        }
    }

    public void aHandleKeepsItsDocument() {
        var handle = new XMLHandle(parsed("<a><b/></a>")).firstChild().firstChild();
        collect();
        equal(handle.toElement().name(), "b");
    }

    public void handlesDieWithWhatTheyPointAt() {
        try (var document = parsed("<a><b/></a>")) {
            var onElement = new XMLHandle(document.rootElement());
            var found = new XMLHandle(document).firstChild().firstChild();
            var element = found.toElement();
            document.clear();
            for (var use :
                List.<Runnable>of(onElement::firstChild, found::firstChild, element::name)) {
                raises(IllegalStateException.class, "invalidated by tinyxml2::XMLDocument::Clear",
                    use);
            }
        }
    }

    public void aVisitorOverridesSomeOverloads() {
        var seen = new ArrayList<String>();
        var outline = new XMLVisitor() {
            @Override
            public boolean visitEnter(XMLElement element, XMLAttribute attribute) {
                seen.add(element.name() + (attribute == null ? "" : attribute.value()));
                return !element.name().equals("skipped");
            }

            @Override
            public boolean visit(XMLText text) {
                return seen.add(text.value()) && super.visit(text);
            }
        };
        isTrue(parsed("<a x='1'><!--c--><skipped>no</skipped><b>yes</b></a>").accept(outline));
        equal(seen, List.of("a1", "skipped", "b", "yes"));
    }
}
