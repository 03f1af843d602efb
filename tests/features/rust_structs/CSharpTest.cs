using System.Runtime.CompilerServices;
using System.Xml.Linq;
using RustStructs;
using static Check;

namespace Tests.rust_structs;

public class CSharpTest {
    public void PublicFieldsMakeAConstructor() {
        using var point = new Point(x: 3, y: 4);
        Equal((point.X, point.Y, point.Length()), (3, 4, 5));
        Equal(new Meters(2.5)._0, 2.5);
        IsTrue(new Marker() != new Marker());
    }

    public void NewIsTheConstructor() {
        using var counter = new Counter(5);
        counter.Add(2);
        Equal(counter.Count(), 7u);
    }

    public void AssociatedItems() {
        Equal(Point.Origin().X, 0);
        Equal(Point.Dimensions, 2);
    }

    public void ACopyTypeMayBeItsOwnArgument() {
        using var point = new Point(1, 2);
        point.Shift(point);
        Equal((point.X, point.Y), (2, 4));
    }

    public void AWriteToAFieldOfAFieldIsNotLost() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static Point Edit() {
            var label = new Label("pier", new Point(1, 2), type: 3);
            Point at = label.At;
            at.X = 9;
            label.Text += "s";
            Equal((label.At.X, label.Text, (int)label.Type), (9, "piers", 3));
            return at;
        }
        Point at = Edit();
        Collect();
        new Marker().Dispose();
        Equal(at.X, 9);
    }

    public void CloneIsTheCopyConstructor() {
        using var label = new Label("pier", new Point(1, 2), 3);
        using var other = new Label(label) { Text = "quay" };
        Equal((label.Text, other.Text), ("pier", "quay"));
    }

    public void AStaticIsReadOnlyAllTheWayDown() {
        Raises<InvalidOperationException>("const", () => Functions.Unit.End.X = 2);
        Raises<InvalidOperationException>("const", () => Functions.Unit.End.Shift(new Point(1, 1)));
        Equal(Functions.Unit.End.X, 1);
    }

    public void UnusualLayouts() {
        using var packed = new Packed(1, 1UL << 40);
        packed.Value += 1;
        Equal(packed.Value, (1UL << 40) + 1);
        IsTrue(Enumerable.Range(0, 8).All(_ => new Aligned().IsAligned()));
    }

    public void AMethodNamedCloseFreesNothing() {
        using var valve = new Valve();
        IsTrue(valve.Close() && valve.Close());
    }

    public void DocComments() {
        var summaries = XDocument.Load(Path.Combine(AppContext.BaseDirectory, "RustStructs.xml"))
            .Descendants("member")
            .ToDictionary(each => each.Attribute("name")!.Value, each => each.Element("summary"));
        Equal(summaries["T:RustStructs.Point"]?.Value, "A place on the plane.");
        Equal(summaries["M:RustStructs.Point.Length"]?.Value, "The distance from the origin.");
    }
}
