/* Precompiled, since reading the toolkit's headers is most of the work on each file. */
#include <adwaita.h>
