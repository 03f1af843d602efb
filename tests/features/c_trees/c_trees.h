/* A C library whose containers free the nodes that they are given. */
#include <stdlib.h>

typedef unsigned char treeChar;
typedef struct tree_doc tree_doc;
typedef struct tree_node tree_node;

struct tree_doc {
    tree_node *root;
};

struct tree_node {
    const treeChar *name;
    tree_doc *doc;
    tree_node *child;
};

static int freed;

static inline int tree_freed(void) { return freed; }
static inline tree_doc *tree_doc_new(void) { return calloc(1, sizeof(tree_doc)); }

static inline tree_node *tree_node_new(void) {
    tree_node *node = calloc(1, sizeof(tree_node));
    node->name = (const treeChar *)"node";
    return node;
}

static inline void tree_node_free(tree_node *node) { freed += !!node, free(node); }
static inline void tree_doc_free(tree_doc *doc) { tree_node_free(doc->root), free(doc); }
static inline tree_node *tree_node_child(tree_node *node) { return node->child; }
static inline tree_node *tree_doc_root(tree_doc *doc) { return doc->root; }
static inline void tree_doc_set_root(tree_doc *doc, tree_node *root) { doc->root = root; }
static inline void tree_free_name(const char *name) { free((void *)name); }
static inline int tree_visit(tree_doc *doc, void *user_data) { return doc && !user_data; }
