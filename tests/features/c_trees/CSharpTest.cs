using CTrees;
using static Check;

namespace Tests.c_trees;

public class CSharpTest {
    public void AContainerTakesOverTheNodeThatItIsGiven() {
        int before = Functions.TreeFreed();
        var node = new TreeNode();
        using (var document = new TreeDoc()) {
            document.SetRoot(node);
            Equal(node.Name, "node");
        }
        Raises<ObjectDisposedException>("closed", () => _ = node.Name);
        node.Dispose();
        Equal(Functions.TreeFreed(), before + 1);
    }

    public void NothingFreesTheHostsText() => IsTrue(!HasMember(typeof(Functions), "TreeFreeName"));

    public void UserDataMayBeNull() {
        using var document = new TreeDoc();
        Equal(document.Visit(0), 1);
    }
}
