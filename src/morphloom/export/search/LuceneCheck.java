import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Prints each line's tokens between tabs. Takes a folder, then filters as Solr names them: "name key value ...". */
public class LuceneCheck {
  public static void main(String[] arguments) throws IOException {
    CustomAnalyzer.Builder builder = CustomAnalyzer.builder(Paths.get(arguments[0])).withTokenizer("keyword");
    for (String filter : Arrays.copyOfRange(arguments, 1, arguments.length)) {
      String[] fields = filter.split(" ");
      builder.addTokenFilter(fields[0], Arrays.copyOfRange(fields, 1, fields.length));
    }
    Analyzer analyzer = builder.build();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (Writer out = new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8))) {
      for (String line; (line = in.readLine()) != null; out.write("\n")) {
        try (TokenStream tokens = analyzer.tokenStream("", line)) {
          CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
          for (tokens.reset(); tokens.incrementToken(); ) {
            out.write(term + "\t");
          }
          tokens.end();
        }
      }
    }
  }
}
