using System.Xml.Linq;
using Naming.City;
using static Check;
using static Naming.City.Functions;

namespace Tests.naming;

public class CSharpTest {
    public void NamespacesNestAndInlineOnesVanish() {
        var well = new Naming.Farm.Well();
        Equal((well.Id, new Naming.Farm.East.Well.Pump().Id, new Well().Id), (1, 2, 3));
        Equal(IdOf(well), 1);
    }

    public void FunctionsAndParametersFollowTheConvention() {
        Equal(FirstChildElement(from: 5, maxDepth: 2), 3);
        Equal((AsUInt64(), Import()), (64, 1));
    }

    public void ALegalNameWinsAClash() {
        Elements(Enum.GetNames<Flow>(), ["None", "None_", "Lambda"]);
        Equal((GetValue(), GetValue_()), (1, 2));
    }

    public void ADeclaredNameWinsOverAGeneratedOne() {
        var thing = new Naming.City.Object();
        Equal((thing.Close(), thing.Str, thing.ToString_(), thing.Dispose()), (5, 6, 7, 8));
        Equal(thing.ToString(), "Object { Str = 6 }");
        Equal(new Naming.City.String().Text(), "text");
        Equal((new Naming.Ref().Id, new Naming.Ref<int>(1).Value), (4, 1));
    }

    public void ACommentStaysText() {
        const string name = "M:Naming.City.Functions.FirstChildElement(System.Int32,System.Int32)";
        XElement member = XDocument.Load(Path.Combine(AppContext.BaseDirectory, "Naming.xml"))
            .Descendants("member")
            .Single(each => (string?)each.Attribute("name") == name);
        Equal(member.Element("summary")!.Value, """"
            Ends with "quotes", a \ backslash, a <b>tag</b> & \u0022 """
            """");
    }
}
