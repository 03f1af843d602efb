package bench;

/** Prints what each kind of call gives with each tool. */
final class Values {
    private static void print(Tool tool, String kind, Object value) {
        System.out.println(tool.getClass().getSimpleName() + " " + kind + " " + value);
    }

    public static void main(String[] arguments) {
        for (Tool tool : new Tool[] {new Bindwright(), new Swig()}) {
            print(tool, "scalars", tool.scalars());
            print(tool, "overload", tool.overload());
            print(tool, "getter", tool.getter());
            tool.method();
            print(tool, "method", tool.getter());
            print(tool, "create", tool.created());
            float[] scaled = tool.scaled();
            print(tool, "struct", "(" + scaled[0] + ", " + scaled[1] + ")");
            print(tool, "string", tool.string());
            print(tool, "override", tool.driven());
            print(tool, "error", tool.error());
        }
    }
}
