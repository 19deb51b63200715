/* The nodes and links that make dot lay a scene out well. Graphviz cannot end an edge on a cluster
 * or keep labels off one, so each end on a composite is an invisible port on its border, and each
 * label and title is a node. Every link points down; a returning arrow is drawn backwards. */
#ifndef WILE_VIZ_SKELETON_H
#define WILE_VIZ_SKELETON_H

#include "scene/scene.h"

typedef enum joint_role {
    JOINT_LEAF,
    JOINT_TITLE,
    JOINT_START,
    JOINT_TOP, /* ports */
    JOINT_BOTTOM,
    JOINT_LABEL
} joint_role;

typedef struct joint {
    joint_role role;
    int box;   /* what it is, belongs to, or for a label lies in */
    int arrow; /* of a label or a port */
} joint;

typedef enum bone_role {
    BONE_BRACE, /* invisible: only holds its tail above its head */
    BONE_WHOLE, /* an arrow with no label node */
    BONE_FROM,  /* the half between an arrow's source and its label */
    BONE_TO
} bone_role;

typedef struct bone {
    bone_role role;
    int tail, head, length; /* joints, and the least ranks between them */
    int arrow;
    bool backwards; /* the arrow runs from the head to the tail */
    bool loops;     /* both halves end on the label, from its sides */
} bone;

typedef struct skeleton {
    joint *joints;
    bone *bones;
    int joint_count, bone_count;
    int64_t cost; /* about how many ranks the links span in all, on which dot's time depends */
} skeleton;

/* False if memory ran out. */
bool wile__skeleton_build(skeleton *result, const scene *view);

#endif
