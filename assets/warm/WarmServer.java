package ttwo_warm;

import java.io.*;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Properties;

/**
 * Runs a main class once for each line on standard input. Each run has a new class loader, so its
 * static fields start afresh.
 *
 * <p>The arguments are the directory of the classes and the main class's name. The protocol is
 * described in src/judge/run/warm.rs. This is Java 8, so that any judge's compiler builds it.
 */
public final class WarmServer {
    private static final Thread SERVER_THREAD = Thread.currentThread();
    private static volatile boolean hasFailed;

    public static void main(String[] arguments) throws Exception {
        InputStream requests = System.in;
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        do {
            replies.write((hasFailed ? "failed\n" : "ok\n").getBytes());
            if (requests.read() < 0) break;
            hasFailed = false;
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            runProgram(new File(arguments[0]), arguments[1]);
        } while (true);
        Runtime.getRuntime().halt(0);
    }

    /** Replaces System.exit. The caller never resumes, so its finally blocks do not run. */
    public static void exit(int status) {
        if (status != 0) hasFailed = true;
        SERVER_THREAD.interrupt();
        while (true) java.util.concurrent.locks.LockSupport.park();
    }

    private static void runProgram(File directory, String className) throws Exception {
        ThreadGroup group = new ThreadGroup("main") {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                hasFailed = true;
            }
        };
        Method main = new ProgramLoader(directory).loadClass(className).getMethod("main", String[].class);
        main.setAccessible(true);
        try (InputStream stdin = new BufferedInputStream(new FileInputStream("ttwo.in"));
                PrintStream stdout = new PrintStream(new FileOutputStream(".stdout"));
                PrintStream stderr = new PrintStream(new FileOutputStream(".stderr"))) {
            System.setIn(stdin);
            System.setOut(stdout);
            System.setErr(stderr);
            new Thread(group, "main") {
                @Override
                public void run() {
                    try {
                        main.invoke(null, (Object) new String[0]);
                    } catch (ReflectiveOperationException error) {
                        hasFailed = true;
                    }
                }
            }.start();
            waitForThreads(group);
        }
    }

    private static void waitForThreads(ThreadGroup group) {
        Thread[] threads = new Thread[1];
        try {
            while (group.enumerate(threads) > 0) threads[0].join();
        } catch (InterruptedException exitCalled) {
            // Another thread could go on to affect the next run.
            if (group.activeCount() > 1) Runtime.getRuntime().halt(1);
        }
    }

    /** Loads the program's classes, with their calls to System.exit redirected. */
    private static final class ProgramLoader extends ClassLoader {
        private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
        /** The length in bytes of a constant with each tag (JVM specification, section 4.4). */
        private static final int[] LENGTH_BY_TAG = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
        private final File directory;

        ProgramLoader(File directory) {
            this.directory = directory;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                File file = new File(directory, name.replace('.', '/') + ".class");
                byte[] bytes = redirectExit(Files.readAllBytes(file.toPath()));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name);
            }
        }

        /** Appends a constant for WarmServer to a class file, and makes it the owner of System.exit. */
        private static byte[] redirectExit(byte[] bytes) throws IOException {
            ByteBuffer file = ByteBuffer.wrap(bytes);
            int constantCount = file.getChar(8);
            int[] offsets = new int[constantCount];
            int end = 10;
            for (int index = 1; index < constantCount; index++) {
                int tag = bytes[end];
                offsets[index] = end;
                end += LENGTH_BY_TAG[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
                if (tag == LONG || tag == DOUBLE) index++;
            }
            for (int offset : offsets) {
                if (offset > 0 && bytes[offset] == METHOD
                        && readName(file, offsets, offset + 1).equals("java/lang/System")
                        && readName(file, offsets, offset + 3).equals("exit")) {
                    file.putChar(offset + 1, (char) (constantCount + 1));
                }
            }
            file.putChar(8, (char) (constantCount + 2));
            ByteArrayOutputStream result = new ByteArrayOutputStream();
            DataOutputStream output = new DataOutputStream(result);
            output.write(bytes, 0, end);
            output.writeByte(UTF8);
            output.writeUTF("ttwo_warm/WarmServer");
            output.writeByte(CLASS);
            output.writeShort(constantCount);
            output.write(bytes, end, bytes.length - end);
            return result.toByteArray();
        }

        /** Reads the name of the class or method constant whose index is stored at indexOffset. */
        private static String readName(ByteBuffer file, int[] offsets, int indexOffset) {
            int nameOffset = offsets[file.getChar(offsets[file.getChar(indexOffset)] + 1)];
            return new String(file.array(), nameOffset + 3, file.getChar(nameOffset + 1));
        }
    }
}
