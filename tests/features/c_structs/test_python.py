def test_structs_by_value(m):
    swapped = m.swapped(m.pair(1, 2))
    assert (swapped.class_, swapped.new) == (2, 1)


def test_a_pointer_field_keeps_its_text(m):
    line = m.stat_line()
    assert line.title is None
    line.title = "x" * int("40")
    line.range.new = 1
    line.options.verbose = True
    assert (m.stat_line_(line), line.title) == (42, "x" * 40)


def test_a_c_enum_takes_an_integer_too(m):
    assert (m.mode_bits(m.MODE_READ | m.MODE_WRITE), m.mode_bits(2)) == (3, 2)


def test_an_inline_function_behind_a_macro(m):
    assert m.triple(2) == 6


def test_names_that_the_shim_or_the_standard_library_has(m):
    assert (m.div(1, 4), m.size) == (0.25, 8)


def test_an_unnamed_enum_in_a_struct_has_the_files_scope(m):
    assert m.token(kind=m.TOKEN_WORD).kind == 1
