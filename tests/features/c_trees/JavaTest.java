package tests.c_trees;

import static tests.Check.*;

import c_trees.*;

public class JavaTest {
    public void aContainerTakesOverTheNodeThatItIsGiven() {
        int before = Functions.treeFreed();
        try (var node = new tree_node()) {
            try (var document = new tree_doc()) {
                document.setRoot(node);
                equal(node.getName(), "node");
            }
            raises(IllegalStateException.class, "closed", node::getName);
        }
        equal(Functions.treeFreed(), before + 1);
    }

    public void nothingFreesTheHostsText() {
        isTrue(!hasMethod(Functions.class, "treeFreeName"));
    }

    public void userDataMayBeNull() {
        try (var document = new tree_doc()) {
            equal(document.visit(0), 1);
        }
    }
}
