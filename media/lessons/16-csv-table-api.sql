/*
# A CSV file and the Table API

Read a CSV file from a Java program, first as a tutorial for Flink 1.10 does, and then as you would today.

The data is [people.csv](people.csv): two lines, `1,wang` and `2,san`, with no header. Each program is a Maven project
of its own. A cell that says `main` builds one and runs it; the first time, Maven downloads its Flink.

## On Flink 1.10

[ReadCsv.java](flink-1.10/src/main/java/ReadCsv.java), with its [pom.xml](flink-1.10/pom.xml), describes a table in
three parts: where the bytes are, how they become fields, and which columns those fields fill.

```java
tables.connect(new FileSystem().path(file))
        .withFormat(new Csv().quoteCharacter('"'))
        .withSchema(columns)
        .createTemporaryTable("people");

Table people = tables.from("people");
people.printSchema();
tables.toAppendStream(people, Row.class).print();
streams.execute("Read people");
```
*/

-- lakelab: main flink-1.10/src/main/java/ReadCsv.java

/*
The schema is printed at once, from the description alone. The rows come only when `execute` has started a job.

To watch that job, debug the cell from the arrow beside its Run button. Set a breakpoint in `ReadCsv.java`, or add the
function breakpoint `RowCsvInputFormat#fillRecord`, where Flink makes a row of each line.

## Where this differs from the tutorial

**The SLF4J lines.** The tutorial's output starts with three lines that look like an error. The first is
`SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder"`. Flink logs through SLF4J, which is only an
interface, and the pom has no logger to put behind it. The program works, but its whole log is thrown away, warnings
included. You do not see these lines here, because Lakelab lends such a project `slf4j-simple`. Open the pom, and a
quick fix offers to add log4j 2.

**The JDK.** The tutorial uses JDK 8. JDK 17 and 25 work too, once three packages of `java.base` are opened to Flink:
`java.lang`, `java.util` and `sun.net.util`. Lakelab passes those `--add-opens` and `--add-exports` flags.

**The ports.** While its job runs, Flink 1.10 listens on three ports of every network interface, and has an option for
only one of those addresses. Lakelab keeps all three on 127.0.0.1.

**The file.** The tutorial has you paste in an absolute path, and names no quote character, so that a name such as
`"Wang, Li"` is cut at its comma.

## On Flink 2.2

| In 1.10 | In 2.2 |
| --- | --- |
| `connect(…)`, removed in 1.14 | A `TableDescriptor`, or `CREATE TABLE` |
| `toAppendStream(table, Row.class)` | `toDataStream(table)` |
| The package `table.api.java` | `table.api.bridge.java` |
| `flink-clients` and the file connector come with the other jars | The [pom.xml](flink-2.2/pom.xml) must list them |

In the new [ReadCsv.java](flink-2.2/src/main/java/ReadCsv.java), the same three parts are names and options.

```java
tables.createTemporaryTable("people", TableDescriptor.forConnector("filesystem")
        .option("path", file)
        .format("csv")
        .schema(columns)
        .build());
```
*/

-- lakelab: main flink-2.2/src/main/java/ReadCsv.java

/*
The schema now prints as SQL, and each row starts with its kind: `+I` is an insert.

## Without Java

A descriptor holds just what `CREATE TABLE` does, so this is the same table again.
*/

CREATE TEMPORARY TABLE IF NOT EXISTS people (id INT, name STRING)
WITH ('connector' = 'filesystem', 'path' = 'people.csv', 'format' = 'csv');
SELECT * FROM people ORDER BY id;

/*
## Check yourself

Put the header `id,name` at the top of `people.csv`. What do the two programs print now?

<details><summary>Answer</summary>

The schema, as before, and then an error. The columns come from the program and not from the file, so the header is read
as a row, and `id` is no `INT`. Nothing notices until the job reads that line.
[The path from SQL to a job](tour:sql-to-job) shows all that happens before then.

</details>

That was the last lesson. Go back to [Your first table](lesson:first-table).
*/
