package lakelab.iceberg;

import org.apache.iceberg.Files;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

import java.io.File;
import java.util.Map;

/** Local files without Hadoop's file system, which on Windows needs winutils. */
public final class LocalFileIO implements FileIO {
    private static final long serialVersionUID = 1;

    /** Locations are not percent-encoded, in Iceberg or in Trino. */
    static File fileAt(String location) {
        File file = new File(location.replaceFirst("^file:(//(?=/))?", ""));
        if (!file.isAbsolute()) {
            throw new IllegalArgumentException(
                    "'" + location + "' is not a local folder. Write 'warehouse' = 'file:///…'.");
        }
        return file;
    }

    @Override
    public InputFile newInputFile(String location) {
        return new LocalFile(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new LocalFile(location);
    }

    @Override
    public void deleteFile(String location) {
        fileAt(location).delete();
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    /** Iceberg's own local files drop the scheme from their location, and Trino needs it. */
    private static final class LocalFile implements InputFile, OutputFile {
        private final String location;
        private final File file;

        LocalFile(String location) {
            this.location = location;
            this.file = fileAt(location);
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public long getLength() {
            return file.length();
        }

        @Override
        public boolean exists() {
            return file.exists();
        }

        @Override
        public SeekableInputStream newStream() {
            return Files.localInput(file).newStream();
        }

        @Override
        public PositionOutputStream create() {
            // Iceberg's own attempt fails when two writers make the folder at once.
            file.getParentFile().mkdirs();
            return Files.localOutput(file).create();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            file.delete();
            return create();
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }
}
