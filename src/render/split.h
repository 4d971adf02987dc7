/* Shares a rectangle between two pictures, beside or above each other: whichever makes them larger.
 */
#pragma once

#include "base/base.h"

typedef struct {
  double width, height;             /* that it would like */
  double chrome;                    /* the height of what lies around it, which does not scale */
  double least_scale;               /* under which it is no longer what it is meant to be; or 0 */
  gboolean is_elastic;              /* it fills any shape, and gives way to one that does not */
  double least_width, least_height; /* in which it could show more, if it can have that; or 0 */
  double min_width, min_height;
} PlyWish;

typedef struct {
  gboolean is_stacked;
  int first; /* the first picture's width, or its height when they are stacked */
} PlySplit;

PlySplit ply_split_choose(const PlyWish wishes[2], int width, int height);
