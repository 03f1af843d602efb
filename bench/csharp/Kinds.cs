namespace Bench;

/// <summary>A loop of calls that returns a sum of their results, and the value of one.</summary>
record Kind(string Tool, string Name, Func<int, int> Loop, Func<object> Value);

static class Kinds<T> where T : struct, ITool {
    const int Notices = 100;

    // The getter's value is read before the method changes it.
    public static Kind[] All => [
        Of("scalars", Scalars, () => T.Scalars()),
        Of("overload", Overload, () => T.Overload()),
        Of("getter", Getter, () => T.Getter()),
        Of("method", Method, () => Method(1)),
        Of("create", Create, () => T.Created()),
        Of("struct", Struct, () => $"({T.Scaled().X:F1}, {T.Scaled().Y:F1})"),
        Of("string", String, T.String),
        Of("override", Override, () => Override(Notices)),
        Of("error", Error, Caught),
    ];

    static Kind Of(string name, Func<int, int> loop, Func<object> value) =>
        new(typeof(T).Name, name, loop, value);

    static int Scalars(int calls) {
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += T.Scalars();
        return sum;
    }

    static int Overload(int calls) {
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += T.Overload();
        return sum;
    }

    static int Getter(int calls) {
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += T.Getter();
        return sum;
    }

    static int Method(int calls) {
        for (int i = 0; i < calls; i++) T.Method();
        return T.Getter();
    }

    static int Create(int calls) {
        for (int i = 0; i < calls; i++) T.Create();
        return calls;
    }

    static int Struct(int calls) {
        for (int i = 0; i < calls; i++) T.Struct();
        return calls;
    }

    static int String(int calls) {
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += T.String().Length;
        return sum;
    }

    // No other kind runs while a listener is alive.
    static int Override(int calls) {
        using var echo = T.Echo();
        int sum = 0;
        for (; calls > 0; calls -= Notices) sum += T.Drive(echo, Math.Min(calls, Notices));
        return sum;
    }

    static int Error(int calls) {
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += Caught().Length;
        return sum;
    }

    static string Caught() {
        try {
            T.Fail();
            return "";
        } catch (Exception error) {
            return error.Message;
        }
    }
}
