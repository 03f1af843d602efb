using RustEnums;
using static Check;
using static RustEnums.Functions;

namespace Tests.rust_enums;

public class CSharpTest {
    public void DiscriminantsCountHiddenVariants() {
        var members = Enum.GetValues<Tilt>().Order().Select(each => $"{each} {each:D}");
        Elements(members, ["Left -2", "Slight -1", "Flat 1", "Far 512"]);
        Equal(Level, Tilt.Flat);
        Equal(TiltDegrees(Tilt.Left), -2);
    }

    public void AnInvalidValueIsAnError() {
        Raises<ArgumentException>("7 is not a valid Tilt", () => TiltDegrees((Tilt)7));
        Raises<NativeException>("not public", () => Retired());
    }

    public void AMutableReference() {
        Tilt tilt = Tilt.Far;
        Flatten(ref tilt);
        Equal(tilt, Tilt.Flat);
    }

    public void DataGoesIn() {
        Equal(Describe(new Shape.Empty()), "empty");
        Equal(Describe(new Shape.Circle(1.5)), "circle 1.5");
        Equal(Describe(new Shape.Text(new Point(3, 4), "é", Tilt.Left)), "é at 3,4 -2");
        Equal(Raises<ArgumentNullException>("shape", () => Describe(null!)).ParamName, "shape");
    }

    public void DataComesOutForPatterns() =>
        IsTrue(Show(Caption("hi")) is Layer.Shown(Shape.Text({ Y: 2 }, "hi", Tilt.Far), true));

    public void AFieldOfEnumType() {
        using var canvas = new Canvas(new Shape.Empty(), Tilt.Flat);
        (canvas.Top, canvas.Tilt) = (new Shape.Circle(2), Tilt.Far);
        Equal((canvas.Top, canvas.Tilt), (new Shape.Circle(2), Tilt.Far));
    }

    public void AwkwardFieldNames() =>
        Equal(Jam(new Knob.Set(Value: 1, Result: 2)), new Fault.Jam(Message: "stuck", Cause: 3));
}
