package org.ventral.formats.datasets;

import java.net.URI;
import java.util.List;

/**
 * A file of a public dataset.
 *
 * @param name its name in the cache
 * @param addresses where it is, or has been, published, on one host; tried in order
 * @param sha1 the checksum of each published version; empty if its publisher gives none
 */
public record RemoteFile(String name, List<URI> addresses, List<String> sha1) {}
