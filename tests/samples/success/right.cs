using System;

class Right {
    static readonly string[] Moves = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

    static void Dial(string number, int hops) {
        if (number.Length == hops) Console.WriteLine(number);
        else foreach (char key in Moves[number[number.Length - 1] - '0']) Dial(number + key, hops);
    }

    static void Main() {
        string line;
        for (int index = 0; (line = Console.ReadLine()) != null; index++) {
            if (index > 0) Console.WriteLine();
            Dial(line.Substring(0, 1), int.Parse(line.Substring(2)));
        }
    }
}
