/* What can be done about the blunder on the board. The list of blunders has the actions. */
#include "app/kit/widgets.h"

G_DECLARE_FINAL_TYPE(PlyBlunderButtons, ply_blunder_buttons, PLY, BLUNDER_BUTTONS, AdwBin)

struct _PlyBlunderButtons {
  AdwBin parent;
};

G_DEFINE_FINAL_TYPE(PlyBlunderButtons, ply_blunder_buttons, ADW_TYPE_BIN)

static void ply_blunder_buttons_class_init(PlyBlunderButtonsClass *class) {
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                              PLY_RESOURCE("blunder-buttons.ui"));
}

static void ply_blunder_buttons_init(PlyBlunderButtons *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
