/* A priority queue of cells: a binary heap. The lowest priority is first, then the lowest order. */
#pragma once

#include "base/base.h"

typedef struct {
  gint64 priority;
  int cell;
  int order;
} PlyHeapItem;

typedef struct {
  PlyHeapItem *items; /* the first is the one to take */
  int count, capacity;
} PlyHeap;

void ply_heap_push(PlyHeap *heap, PlyHeapItem item);

/* The heap must not be empty. */
int ply_heap_pop(PlyHeap *heap);

void ply_heap_clear(PlyHeap *heap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyHeap, ply_heap_clear)
