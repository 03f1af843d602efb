using System.Runtime.CompilerServices;
using Tinyxml2;
using static Check;

namespace Tests.tinyxml2;

public class CSharpTest {
    private static XmlDocument Parsed(string text) {
        var document = new XmlDocument();
        Equal(document.Parse(text), XmlError.XmlSuccess);
        return document;
    }

    /// <summary>Takes something from a document, drops that, and collects.</summary>
    private static T FromDropped<T>(string text, Func<XmlDocument, T> take) {
        [MethodImpl(MethodImplOptions.NoInlining)]
        T Take() => take(Parsed(text));
        T taken = Take();
        Collect();
        new XmlDocument().Dispose();
        return taken;
    }

    public void AnElementOutlivesItsDroppedDocument() {
        XmlElement element = FromDropped(
            "<a><b name='x'/></a>", document => document.RootElement()!.FirstChildElement()!);
        Equal((element.Attribute("name"), element.Parent()!.Value()), ("x", "a"));
    }

    public void ADeletedElementThrowsThoughItsMemoryIsReused() {
        using XmlDocument document = Parsed("<a><b><c/></b><d/></a>");
        XmlElement root = document.RootElement()!, b = root.FirstChildElement()!;
        XmlElement c = b.FirstChildElement()!, d = b.NextSiblingElement()!;
        root.DeleteChild(root.FirstChild()!);
        Equal(document.NewElement("new")!.Name(), "new");
        const string message = "destroyed by tinyxml2::XMLNode::DeleteChild";
        Raises<ObjectDisposedException>(message, () => b.Name());
        Raises<ObjectDisposedException>(message, () => c.Name());
        Equal(d.Name(), "d");
    }

    public void AnElementDiesWithTheParentThatItWasInsertedIn() {
        using XmlDocument document = Parsed("<a><b/></a>");
        XmlNode b = document.RootElement()!.FirstChild()!;
        XmlElement added = document.NewElement("c")!;
        b.InsertEndChild(added);
        document.DeleteNode(b);
        Raises<ObjectDisposedException>("destroyed", () => added.Name());
    }

    public void ParsingAgainEndsTheOldElements() {
        using XmlDocument document = Parsed("<a/>");
        XmlElement old = document.RootElement()!;
        document.Parse("<b/>");
        Raises<ObjectDisposedException>("invalidated", () => old.Name());
    }

    public void OnlyTheNamedAttributeDies() {
        using XmlDocument document = Parsed("<a x='1' y='2'/>");
        XmlElement root = document.RootElement()!;
        XmlAttribute x = root.FindAttribute("x")!, y = root.FindAttribute("y")!;
        root.DeleteAttribute("x");
        Raises<ObjectDisposedException>("invalidated", () => x.Value());
        Equal(y.Value(), "2");
    }

    public void ACloneBelongsToItsTarget() {
        XmlNode clone = FromDropped(
            "<a>text</a>", document => document.RootElement()!.DeepClone(new XmlDocument())!);
        Equal(((XmlElement)clone).GetText(), "text");
    }

    public void APrinterKeepsTheNamesOfOpenElements() {
        using var printer = new XmlPrinter(compact: true);
        printer.OpenElement("item1");
        printer.PushText("t2");
        Collect();
        printer.CloseElement(true);
        Equal(printer.CStr(), "<item1>t2</item1>");
    }

    public void AHandleKeepsItsDocument() {
        XmlHandle handle = FromDropped(
            "<a><b/></a>", document => new XmlHandle(document).FirstChild().FirstChild());
        Equal(handle.ToElement()!.Name(), "b");
    }

    public void HandlesDieWithWhatTheyPointAt() {
        using XmlDocument document = Parsed("<a><b/></a>");
        var onElement = new XmlHandle(document.RootElement()!);
        XmlHandle found = new XmlHandle(document).FirstChild().FirstChild();
        XmlElement element = found.ToElement()!;
        document.Clear();
        const string message = "invalidated by tinyxml2::XMLDocument::Clear";
        Raises<ObjectDisposedException>(message, () => onElement.FirstChild());
        Raises<ObjectDisposedException>(message, () => found.FirstChild());
        Raises<ObjectDisposedException>(message, () => element.Name());
    }

    private class Outline : XmlVisitor {
        public readonly List<string?> Seen = [];

        public override bool VisitEnter(XmlElement element, XmlAttribute? attribute) {
            Seen.Add(element.Name() + attribute?.Value());
            return element.Name() != "skipped";
        }

        public override bool Visit(XmlText text) {
            Seen.Add(text.Value());
            return base.Visit(text);
        }
    }

    public void AVisitorOverridesSomeOverloads() {
        var outline = new Outline();
        IsTrue(Parsed("<a x='1'><!--c--><skipped>no</skipped><b>yes</b></a>").Accept(outline));
        Elements(outline.Seen, ["a1", "skipped", "b", "yes"]);
    }
}
