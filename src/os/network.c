#include "os/network.h"

#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static gboolean is_claimed[G_MAXUINT16 + 1];

static int find_free_port(GError **error) {
  g_autoptr(GSocket) probe = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, error);
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) given = probe && g_socket_bind(probe, any, FALSE, error)
                                        ? g_socket_get_local_address(probe, error)
                                        : NULL;
  return given ? g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(given)) : 0;
}

int ply_port_claim(GError **error) {
  int port;
  do
    port = find_free_port(error);
  while (port != 0 && !g_atomic_int_compare_and_exchange(&is_claimed[port], FALSE, TRUE));
  return port;
}

void ply_port_release(int port) {
  g_atomic_int_set(&is_claimed[port], FALSE);
}

/* A socket stays in the network where it was made. Only a process with one thread may go there, so
 * a short-lived one does, which shares our open files. */
static gboolean remake_socket(int fd, int family, int users, int network) {
  pid_t helper = (pid_t)syscall(SYS_clone, CLONE_FILES | SIGCHLD, 0, 0, 0, 0);
  if (helper == 0) {
    int made = setns(users, CLONE_NEWUSER) == 0 && setns(network, CLONE_NEWNET) == 0
                   ? socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)
                   : -1;
    syscall(SYS_exit, made < 0 || dup3(made, fd, O_CLOEXEC) < 0 || close(made) < 0);
  }
  int status = 1;
  return helper > 0 && TEMP_FAILURE_RETRY(waitpid(helper, &status, 0)) == helper && status == 0;
}

gboolean ply_socket_move_inside(GSocket *socket, const PlyChild *child) {
  g_autofree char *path = g_strdup_printf("/proc/%d/ns/net", ply_child_find_inner(child));
  int network = open(path, O_RDONLY | O_CLOEXEC);
  if (network < 0)
    return FALSE;
  int users = ioctl(network, NS_GET_USERNS);
  gboolean is_moved = users >= 0 && remake_socket(g_socket_get_fd(socket),
                                                  g_socket_get_family(socket), users, network);
  if (users >= 0)
    close(users);
  close(network);
  return is_moved;
}
