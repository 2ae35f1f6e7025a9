/** The node contract: what a node declares and may use, and what a host provides. It names neither host. */
@NullMarked
package org.ventral.node.api;

import org.jspecify.annotations.NullMarked;
