import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;
import javax.tools.*;

/**
 * Prints the public names of java.base in the release that is its argument, without previews.
 * A name is `Class`, `Class.member`, or `Class.method/NUMBER_OF_PARAMETERS`.
 */
public class JavaNames {
    static boolean isUsable(Element element) {
        String annotations = element.getAnnotationMirrors().toString();
        return element.getModifiers().contains(Modifier.PUBLIC) && !annotations.contains("Preview");
    }

    static void print(Elements elements, TypeElement type) {
        System.out.println(type.getSimpleName());
        for (Element member : elements.getAllMembers(type)) {
            if (!isUsable(member) || member.getKind() == ElementKind.CONSTRUCTOR) continue;
            String name = type.getSimpleName() + "." + member.getSimpleName();
            System.out.println(name);
            if (member instanceof ExecutableElement method)
                System.out.println(name + "/" + method.getParameters().size());
            if (member instanceof TypeElement inner && inner.getEnclosingElement() == type)
                print(elements, inner);
        }
    }

    public static void main(String[] words) {
        var options = List.of("--release", words[0]);
        var task = ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        Elements elements = ((com.sun.source.util.JavacTask) task).getElements();
        elements.getTypeElement("java.lang.Object"); // This loads the modules.
        var directives = elements.getModuleElement("java.base").getDirectives();
        for (var exports : ElementFilter.exportsIn(directives)) {
            if (exports.getTargetModules() != null) continue;
            for (TypeElement type : ElementFilter.typesIn(exports.getPackage().getEnclosedElements()))
                if (isUsable(type)) print(elements, type);
        }
    }
}
