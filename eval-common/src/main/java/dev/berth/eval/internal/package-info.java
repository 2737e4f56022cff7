/**
 * Text, JSON and file handling that Berth's modules share. Not API: it may change in any release.
 */
@NullMarked
package dev.berth.eval.internal;

import org.jspecify.annotations.NullMarked;
