/** What the verifier and the summary agree on about answers in another form. It is not API. */
@NullMarked
package dev.berth.flowbench.internal.form;

import org.jspecify.annotations.NullMarked;
