/* Reaching a child that is a server. */
#pragma once

#include "os/child.h"

/* A free port on the loopback interface, or 0. Nothing can hold it for a program that has yet to
 * start, but we at least give it to no other until it is released. */
int ply_port_claim(GError **error);
void ply_port_release(int port);

/* Moves `socket`, which is not yet connected, into the network of the child's sandbox. That has
 * only a loopback interface of its own, and gains no way out. */
gboolean ply_socket_move_inside(GSocket *socket, const PlyChild *child);
