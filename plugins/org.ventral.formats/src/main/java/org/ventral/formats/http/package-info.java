/** HTTP downloads with redirects, retries, resumption and proxies. Callers decide what to cache and how to verify it. */
@NullMarked
package org.ventral.formats.http;

import org.jspecify.annotations.NullMarked;
