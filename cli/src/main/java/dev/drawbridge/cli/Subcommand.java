package dev.drawbridge.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints to wherever the command line's output goes. */
abstract class Subcommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public final void run() {
        run(spec.commandLine().getOut());
    }

    abstract void run(PrintWriter out);
}
