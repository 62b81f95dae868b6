// The judge's grader for Java: a class `tetris`, in any package, with four methods. See grader.c.
import java.io.*;
import java.lang.reflect.*;

class GridproofGrader {
    static Method find(Class<?> type, String... names) throws NoSuchMethodException {
        for (String name : names)
            for (Method method : type.getDeclaredMethods())
                if (method.getName().equals(name) && method.getParameterCount() == (name.startsWith("get") ? 0 : 1)) {
                    method.setAccessible(true);
                    return method;
                }
        throw new NoSuchMethodException(names[0]);
    }

    public static void main(String[] arguments) throws Throwable {
        StreamTokenizer figures = new StreamTokenizer(new InputStreamReader(System.in));
        PrintStream moves = System.out;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);

        Class<?> type = Class.forName(arguments.length > 0 ? arguments[0] : "tetris");
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Method init = find(type, "init"), newFigure = find(type, "new_figure", "newFigure");
        Method getPosition = find(type, "get_position", "getPosition"), getRotation = find(type, "get_rotation", "getRotation");
        try {
            Object player = constructor.newInstance();
            figures.nextToken();
            int n = (int) figures.nval;
            init.invoke(player, n);
            for (int index = 0; index < n && figures.nextToken() == StreamTokenizer.TT_NUMBER; index++) {
                newFigure.invoke(player, (int) figures.nval);
                Object rotation = index % 2 == 1 ? getRotation.invoke(player) : null;
                Object position = getPosition.invoke(player);
                if (index % 2 == 0) rotation = getRotation.invoke(player);
                if (index % 3 == 2 && !(position.equals(getPosition.invoke(player)) && rotation.equals(getRotation.invoke(player))))
                    moves.print("changed-when-asked-again ");
                moves.println(new StringBuilder().append(position).append(' ').append(rotation));
                moves.flush();
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
