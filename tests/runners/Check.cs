using System.Diagnostics;
using System.Runtime.CompilerServices;

/// <summary>Assertions.</summary>
static class Check {
    public static void IsTrue(
        bool claim, [CallerArgumentExpression(nameof(claim))] string text = "") {
        if (!claim) throw new Exception($"{text} is false");
    }

    public static void Equal<T>(
        T actual, T expected, [CallerArgumentExpression(nameof(actual))] string text = "") {
        if (!Equals(actual, expected)) throw new Exception($"{text} is {actual}, not {expected}");
    }

    public static void Elements<T>(IEnumerable<T>? actual, T[] expected) {
        if (actual is not null && actual.SequenceEqual(expected)) return;
        string found = string.Join(", ", actual ?? []);
        throw new Exception($"[{found}] is not [{string.Join(", ", expected)}]");
    }

    /// <summary>
    /// Gives what was thrown, which must be of just this class and have this in its message.
    /// </summary>
    public static T Raises<T>(string message, Action action)
        where T : Exception {
        try {
            action();
        } catch (T thrown) when (thrown.Message.Contains(message)) {
            Equal(thrown.GetType(), typeof(T));
            return thrown;
        }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    /// <summary>
    /// Runs a static method of a library's tests in a process of its own, which must end soon.
    /// </summary>
    public static (int Status, string Printed) InChild(string library, string method) {
        string program = typeof(Check).Assembly.Location;
        string[] command = ["-sKILL", "60", Environment.ProcessPath!, program, library, method];
        using var child = Process.Start(new ProcessStartInfo("timeout", command) {
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        })!;
        Task<string> errors = child.StandardError.ReadToEndAsync();
        string printed = child.StandardOutput.ReadToEnd() + errors.Result;
        child.WaitForExit();
        return (child.ExitCode, printed);
    }

    /// <summary>Runs something in a frame of its own, so that its locals can be collected.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Apart<T>(Func<T> action) => action();

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Apart(Action action) => action();

    public static bool HasMember(Type type, string name) => type.GetMember(name).Length > 0;

    /// <summary>
    /// Collects until something holds. Asking must call the library, which then frees objects.
    /// </summary>
    public static void Eventually(Func<bool> claim) {
        for (long end = Environment.TickCount64 + 60_000; !claim(); Collect()) {
            if (Environment.TickCount64 > end) throw new Exception("it never came true");
        }
    }

    /// <summary>Collects, and gives what a library has logged since it was last drained.</summary>
    public static string CollectLog(Func<string?> drain) {
        Collect();
        // The first call destroys the garbage, perhaps after it has read the log.
        return drain() + drain();
    }

    /// <summary>Collects until as much is logged as is expected, which must be just that.</summary>
    public static void AwaitLog(Func<string?> drain, string expected) {
        string log = "";
        Eventually(() => (log += drain()).Length >= expected.Length);
        Equal(log + CollectLog(drain), expected);
    }

    public static void Collect() {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
