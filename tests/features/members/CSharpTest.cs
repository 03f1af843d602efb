using Members;
using static Check;
using static Members.Functions;

namespace Tests.members;

public class CSharpTest {
    public void UsingDeclarations() {
        using var derived = new Derived(4);
        Equal((derived.Id, derived.Pick(0), derived.Pick(""), derived.Secret()), (4, 1, 2, 7));
        Equal(Derived.Version(), 9);
    }

    public void AChainAndAFriend() => Equal(TotalOf(new Builder().Add(1).Add(2)), 3);

    public void AStoredReferenceToAStringStaysValid() {
        using var caption = new Caption(new string('x', 60));
        Collect();
        Equal(caption.Size(), 60u);
    }

    public void AResultIsConstructedInItsPlace() => Equal(MakeInline().Text(), "self");

    public void AnRvalueReferenceLeavesACopyableObjectUsable() {
        using var token = new Token();
        Spend(token);
        IsTrue(token.IsSpent());
    }

    public void ADestructorThatThrowsStillEndsItsObject() {
        var grumpy = new Grumpy();
        grumpy.Dispose();
        Raises<ObjectDisposedException>("closed", () => new Grumpy(grumpy));
        Equal(grumpy.ToString(), "Members.Grumpy(closed)");
    }
}
