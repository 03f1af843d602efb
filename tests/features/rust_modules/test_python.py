def test_a_reexport_names_what_a_private_module_defines(m):
    assert m.start(m.Motor(90)) == 90
    assert not hasattr(m, "private")


def test_a_glob_gives_way_to_a_declaration(m):
    assert (m.spread(), m.shadowed()) == (1, 2)


def test_two_paths_name_one_class(m):
    assert m.net.Socket is m.Socket


def test_one_name_in_two_modules(m):
    entry = m.pick(m.net.Entry.Down)
    assert isinstance(entry, m.disk.Entry)
    assert entry._0 == 1


def test_modules_nest(m):
    assert m.net.deep.DEPTH == 2
