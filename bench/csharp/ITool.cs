namespace Bench;

/// <summary>
/// The kinds of call. A tool is a struct, so that generic code is compiled apart for each, with
/// these inlined. Its counter is volatile, so that no read is hoisted out of a loop.
/// </summary>
interface ITool {
    static abstract int Scalars();
    static abstract int Overload();
    static abstract void Method();
    static abstract int Getter();
    static abstract void Create();
    static abstract void Struct();
    static abstract string String();
    static abstract IDisposable Echo();
    static abstract int Drive(IDisposable echo, int times);
    static abstract void Fail();

    // As Create and Struct, but reading the result, which is no part of what is timed.
    static abstract int Created();
    static abstract (float X, float Y) Scaled();
}
