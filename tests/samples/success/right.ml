let moves = [| "46"; "68"; "79"; "48"; "039"; ""; "017"; "26"; "13"; "24" |]

let rec dial prefix hops key =
  let number = prefix ^ String.make 1 key in
  if hops = 1 then Printf.printf "%s\n" number
  else String.iter (dial number (hops - 1)) moves.(Char.code key - Char.code '0')

let () =
  try
    for index = 0 to max_int do
      Scanf.scanf " %c %d" (fun start hops ->
          if index > 0 then print_newline ();
          dial "" hops start)
    done
  with End_of_file -> ()
