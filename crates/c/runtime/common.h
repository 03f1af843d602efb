/**
 * Why a call failed. A function that can fail takes the address of a null `PREFIX_error *` last,
 * and sets that pointer only on failure. It then gives no result, and the caller frees the error.
 */
typedef bw_error PREFIX_error;

/** Frees an error and the object in it. Null is allowed. */
static inline void PREFIX_error_free(PREFIX_error *error) {
    if (error) error->release(error);
}

/** Text that a call only borrows. */
typedef bw_str PREFIX_str;

static inline PREFIX_str PREFIX_str_of(const char *text) {
    PREFIX_str str;
    str.data = text;
    str.size = text ? strlen(text) : 0;
    return str;
}

/**
 * Text that a call gives: `size` bytes, with no NUL after them. They may lie in the struct itself,
 * so don't copy one that a call has filled.
 */
typedef bw_slice PREFIX_string;

static inline const char *PREFIX_string_data(const PREFIX_string *string) {
    return (const char *)string->data;
}

/** A string that borrows `text`, to pass where a call or a tagged union takes one. */
static inline PREFIX_string PREFIX_string_of(const char *text) {
    PREFIX_string string;
    memset(&string, 0, sizeof string);
    string.data = text;
    string.size = text ? strlen(text) : 0;
    return string;
}

/** Frees the text. It is harmless after a failed call, and a second time. */
static inline void PREFIX_string_free(PREFIX_string *string) { bw_slice_release(string); }

/** `size` elements at `data`, which a call gives as it does a string. */
typedef bw_slice PREFIX_slice;

static inline void PREFIX_slice_free(PREFIX_slice *slice) { bw_slice_release(slice); }
