using Skipped;
using static Check;

namespace Tests.skipped;

public class CSharpTest {
    public void WhatFailsIsSkippedAlone() {
        Equal((Functions.Defined(), Functions.WithDefault(3), new Money().Cents), (7, 3, 5));
        string[] skipped = ["Undefined", "CallsUndefined", "UndefinedVariable", "Largest"];
        Elements(skipped.Where(name => HasMember(typeof(Functions), name)), []);
        IsTrue(!typeof(Functions).GetMethod("WithDefault")!.GetParameters().Single().IsOptional);
        Elements(typeof(Ghost).GetConstructors(), []);
    }
}
