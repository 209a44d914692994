"""The reference pages of the manual. They ship with the package, because the site shows some of them."""
