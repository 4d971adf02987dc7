#include "games/grid/heap.h"

static gboolean precedes(PlyHeapItem a, PlyHeapItem b) {
  return (a.priority < b.priority) | ((a.priority == b.priority) & (a.order < b.order));
}

void ply_heap_push(PlyHeap *heap, PlyHeapItem item) {
  if (heap->count == heap->capacity) {
    heap->capacity = MAX(2 * heap->capacity, 64);
    heap->items = g_renew(PlyHeapItem, heap->items, heap->capacity);
  }
  int hole = heap->count++;
  for (; hole > 0 && precedes(item, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
    heap->items[hole] = heap->items[(hole - 1) / 2];
  heap->items[hole] = item;
}

int ply_heap_pop(PlyHeap *heap) {
  PlyHeapItem *items = heap->items;
  int first = items[0].cell;
  PlyHeapItem last = items[--heap->count];
  int hole = 0;
  for (int child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
    child += child + 1 < heap->count && precedes(items[child + 1], items[child]);
    if (!precedes(items[child], last))
      break;
    items[hole] = items[child];
  }
  items[hole] = last;
  return first;
}

void ply_heap_clear(PlyHeap *heap) {
  g_free(heap->items);
  *heap = (PlyHeap){0};
}
