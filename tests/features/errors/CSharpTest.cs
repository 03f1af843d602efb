using Errors;
using static Check;
using static Errors.Functions;

namespace Tests.errors;

public class CSharpTest {
    public void EveryExceptionIsCaught() {
        Raises<NativeException>("déjà vu", () => Fail(0));
        Raises<ArgumentException>("invalid", () => Fail(1));
        Raises<ArgumentOutOfRangeException>("far", () => Fail(2));
        Raises<OverflowException>("much", () => Fail(3));
        Raises<OutOfMemoryException>("bad_alloc", () => Fail(4));
        Raises<NativeException>("int: 42", () => Fail(5));
        Raises<NativeException>("literal", () => Fail(6));
    }

    public void AClassHasItsHierarchyAndMembers() {
        Equal(typeof(ParseError).BaseType, typeof(StoreError));
        Equal(typeof(StoreError).BaseType, typeof(NativeException));
        var caught = Raises<ParseError>("bad syntax", Parse);
        Equal((caught.Message, caught.Line, caught.NextLine()), ("bad syntax", 7, 8));
    }

    public void AClassThatIsOnlySeenThrown() => Equal(Raises<Refusal>("", Refuse).Code, 403);

    public void AClassWithoutWhatIsNamedInItsMessage() =>
        IsTrue(Raises<Refusal>("", Refuse).Message.Contains("Refusal"));

    public void AConstructorThatThrowsMakesNothing() {
        Raises<StoreError>("blown", () => new Fuse(true));
        Equal(Fuse.Alive, 0);
    }
}
