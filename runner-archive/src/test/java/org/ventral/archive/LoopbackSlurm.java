package org.ventral.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** A real one-node Slurm cluster that listens on loopback only, with its own key and state in one directory. */
final class LoopbackSlurm implements AutoCloseable {
    private static final String CONFIGURATION = """
            ClusterName=test
            SlurmctldHost=localhost(127.0.0.1)
            SlurmctldPort=%2$d
            SlurmdPort=%3$d
            CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
            SlurmUser=root
            AuthInfo=socket=%1$s/munge.socket
            StateSaveLocation=%1$s/state
            SlurmdSpoolDir=%1$s/spool
            SlurmctldPidFile=%1$s/slurmctld.pid
            SlurmdPidFile=%1$s/slurmd.pid
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            MpiDefault=none
            SelectType=select/cons_tres
            SelectTypeParameters=CR_CPU
            SchedulerParameters=batch_sched_delay=0,sched_interval=1
            SlurmdParameters=config_overrides
            NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
            PartitionName=all Nodes=localhost Default=YES
            """;

    private final Path directory;
    private final Deque<Process> daemons = new ArrayDeque<>();

    private LoopbackSlurm(Path directory) {
        this.directory = directory;
    }

    static LoopbackSlurm start(Path directory) throws Exception {
        assumeTrue(
                Files.isExecutable(Path.of("/usr/sbin/slurmctld"))
                        && System.getProperty("user.name").equals("root"),
                "needs Slurm's packages, and root");
        // The daemons bind the address of the host's own name.
        assumeTrue(InetAddress.getLocalHost().isLoopbackAddress(), "the host name must resolve to loopback");
        Files.createDirectories(directory.resolve("state"));
        Files.createDirectories(directory.resolve("spool"));
        Files.writeString(
                directory.resolve("slurm.conf"), CONFIGURATION.formatted(directory, findFreePort(), findFreePort()));
        Path key = Files.write(directory.resolve("munge.key"), new SecureRandom().generateSeed(64));
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("r--------"));
        LoopbackSlurm slurm = new LoopbackSlurm(directory);
        try {
            slurm.startDaemon(
                    "munged",
                    "--foreground",
                    "--force",
                    "--key-file=" + key,
                    "--socket=" + directory.resolve("munge.socket"),
                    "--pid-file=" + directory.resolve("munge.pid"),
                    "--seed-file=" + directory.resolve("munge.seed"));
            InstalledRunner.waitUntil("munge", () -> Files.exists(directory.resolve("munge.socket")));
            slurm.startDaemon("slurmctld", "-D");
            slurm.startDaemon("slurmd", "-D", "-N", "localhost");
            InstalledRunner.waitUntil(
                    "an idle node",
                    () -> slurm.runCommand("sinfo", "--noheader", "--format=%T").equals("idle"));
            return slurm;
        } catch (Exception | AssertionError e) {
            slurm.close();
            throw e;
        }
    }

    Map<String, String> getEnvironment() {
        return Map.of("SLURM_CONF", directory.resolve("slurm.conf").toString());
    }

    String runCommand(String... commandLine) throws IOException {
        return new String(
                        createProcessBuilder(commandLine)
                                .start()
                                .getInputStream()
                                .readAllBytes(),
                        UTF_8)
                .strip();
    }

    void waitForEmptyQueue() throws Exception {
        InstalledRunner.waitUntil(
                "the jobs", () -> runCommand("squeue", "--noheader").isEmpty());
    }

    @Override
    public void close() throws IOException {
        if (daemons.size() > 1) {
            runCommand("scancel", "--partition=all");
        }
        for (Process daemon : daemons) {
            daemon.descendants().forEach(ProcessHandle::destroy);
            daemon.destroy();
            daemon.onExit().join();
        }
    }

    private void startDaemon(String... commandLine) throws IOException {
        Path log = directory.resolve(commandLine[0] + ".log");
        commandLine[0] = "/usr/sbin/" + commandLine[0];
        daemons.push(
                createProcessBuilder(commandLine).redirectOutput(log.toFile()).start());
    }

    private ProcessBuilder createProcessBuilder(String... commandLine) {
        ProcessBuilder builder = new ProcessBuilder(commandLine).redirectErrorStream(true);
        builder.environment().putAll(getEnvironment());
        return builder;
    }

    private static int findFreePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
