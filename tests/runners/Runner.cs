using System.Reflection;

// Runs each public method of `Tests.LIBRARY.CSharpTest`, on a new instance and in order of name.
// With a second argument, it runs only that static method, as a program.
Check.IsTrue(!System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported);
Type suite = Type.GetType($"Tests.{args[0]}.CSharpTest", throwOnError: true)!;
if (args.Length > 1) {
    suite.GetMethod(args[1])!.Invoke(null, null);
    return 0;
}
var flags = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
int passed = 0, failed = 0;
foreach (MethodInfo test in suite.GetMethods(flags).OrderBy(method => method.Name)) {
    try {
        test.Invoke(Activator.CreateInstance(suite), null);
        passed++;
    } catch (TargetInvocationException failure) {
        Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
        failed++;
    }
}
Console.WriteLine($"{passed} passed");
return failed == 0 ? 0 : 1;
