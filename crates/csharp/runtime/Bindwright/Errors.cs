namespace Bindwright;

using System;
using System.Runtime.CompilerServices;
using System.Text;

/// <summary>Makes exceptions of the library's errors, and of the glue's refusals.</summary>
internal static unsafe partial class Bw {
    /// <summary>Those of <c>bw_error_kind</c> and of <c>bw_refusal</c>.</summary>
    public enum Kind {
        InvalidArgument = 2,
        OutOfRange,
        Overflow,
        OutOfMemory,
        Panic,
        Host,
        Pure,
        IsNull = 16,
        HasEnded,
        IsConst,
        IsInvalid,
        IsOutOfRange,
        IsUnready,
        IsTooDeep
    }

    /// <summary>The position of an override's result.</summary>
    private const int OfResult = -2;

#pragma warning disable CS0649 // The library fills it.
    /// <summary>The start of a <c>bw_error</c>.</summary>
    public readonly struct Error {
        public readonly Kind Kind;
        public readonly int Type;
        public readonly byte* Message;
        public readonly nuint Size;
        public readonly nint Object;
    }

    /// <summary>
    /// Frees an error. A label has a call's name and its parameters', between spaces.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Exception Failure(Error* error, string label) {
        (Kind kind, int type) = (error->Kind, error->Type);
        string message = Encoding.UTF8.GetString(error->Message, checked((int)error->Size));
        var own = kind == Kind.Host ? Raised(error->Object) : null;
        Holder? thrown = Hold(take_error(error));
        own?.Throw();
        return kind switch {
            >= Kind.IsNull => Refusal(kind, type, label.Split(' '), message),
            _ when type >= 0 => MakeException(type, message, thrown),
            Kind.InvalidArgument => new ArgumentException(message),
            Kind.OutOfRange => new ArgumentOutOfRangeException(null, message),
            Kind.Overflow => new OverflowException(message),
            Kind.OutOfMemory => new OutOfMemoryException(message),
            Kind.Panic => MakePanic(message),
            Kind.Pure => new NotSupportedException(message),
            _ => new global::bw_module.NativeException(message),
        };
    }

    private static Exception Refusal(Kind kind, int position, string[] names, string problem) {
        string? name = position > 0 && names[position] != "this" ? names[position] : null;
        string subject =
            name is null ? $"{names[0]}: the object" : $"{names[0]}: argument '{name}'";
        if (position == OfResult) subject = $"The result of {names[0]}";
        string message = position is < 0 and not OfResult ? problem : $"{subject} {problem}";
        return kind switch {
            Kind.IsNull => new ArgumentNullException(name, message),
            Kind.HasEnded => new ObjectDisposedException(null, message),
            Kind.IsConst or Kind.IsUnready => new InvalidOperationException(message),
            Kind.IsOutOfRange => new ArgumentOutOfRangeException(name, message),
            Kind.IsTooDeep => new InsufficientExecutionStackException(message),
            _ => new ArgumentException(message, name),
        };
    }
}
