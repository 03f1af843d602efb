import pytest


def test_a_container_takes_over_the_node_that_it_is_given(m):
    before, node = m.tree_freed(), m.tree_node()
    with m.tree_doc() as document:
        document.set_root(node)
        assert node.name == "node"
    with pytest.raises(ValueError, match="closed"):
        _ = node.name
    del node
    assert m.tree_freed() == before + 1


def test_nothing_frees_the_hosts_text(m):
    assert not hasattr(m, "tree_free_name")


def test_user_data_may_be_null(m):
    assert m.tree_doc().visit(None) == 1
