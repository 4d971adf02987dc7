/* A priority queue of cells, lowest first: a binary heap. */
#pragma once

#include "base/base.h"

typedef struct {
  gint64 priority;
  int cell;
} PlyHeapItem;

typedef struct {
  PlyHeapItem *items;
  int count, capacity;
} PlyHeap;

void ply_heap_push(PlyHeap *heap, gint64 priority, int cell);

/* The heap must not be empty. */
int ply_heap_pop(PlyHeap *heap);

void ply_heap_clear(PlyHeap *heap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyHeap, ply_heap_clear)
