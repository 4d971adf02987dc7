i18n.gettext('plyglass', preset: 'glib')
